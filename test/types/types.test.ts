import ts from 'typescript';
import { expect, test } from 'vitest';

const { options } = ts.parseJsonConfigFileContent(
  ts.readConfigFile('tsconfig.json', ts.sys.readFile).config,
  ts.sys,
  process.cwd(),
);
const fixtures = ts.sys.readDirectory('test/types', ['.ts'], ['**/*.test.ts', '**/messages.ts']);
const entries = ['src/index.ts', 'src/base/tychei.d.ts', 'src/testing/index.ts', 'test/types/messages.ts'];
const program = ts.createProgram([...entries, ...fixtures], {
  ...options,
  noEmit: false,
  declaration: true,
  emitDeclarationOnly: true,
});

function described(diagnostics: readonly ts.Diagnostic[]) {
  return diagnostics.map(({ file, start, messageText }) => {
    const { line } = file!.getLineAndCharacterOfPosition(start!);
    return `${line + 1}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`;
  });
}

test.each(fixtures)('%s compiles, but for its typos', (fixture) => {
  expect(described(program.getSemanticDiagnostics(program.getSourceFile(fixture)))).toEqual([]);
});

test.each(fixtures)('the declarations of %s need only what the package exports', (fixture) => {
  let text = '';
  const { diagnostics } = program.emit(program.getSourceFile(fixture), (_name, written) => {
    text = written;
  });
  expect(described(diagnostics)).toEqual([]);
  expect(text).toContain('export');
  expect(text).not.toMatch(/: any\b|\/src\/|@standard-schema/);
});

test('an error is short, and says what would do', () => {
  const file = program.getSourceFile('test/types/messages.ts')!;
  const wanted = [...file.text.matchAll(/; \/\/ (.*)/g)].map(([, text]) => expect.stringContaining(text));
  const errors = described(program.getSemanticDiagnostics(file));
  expect(errors).toEqual(wanted);
  expect(errors.filter((error) => error.length > 200)).toEqual([]);
});

test.each(['src/index.ts', 'src/testing/index.ts'])('every export of %s has a doc comment', (entry) => {
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)!)!);
  const declared = exported.map((symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
  );
  expect(declared.length).toBeGreaterThan(0);
  expect(
    declared.filter((symbol) => symbol.getDocumentationComment(checker).length === 0).map(({ name }) => name),
  ).toEqual([]);
});
