import ts from 'typescript';
import { expect, test } from 'vitest';

const { options } = ts.parseJsonConfigFileContent(
  ts.readConfigFile('tsconfig.json', ts.sys.readFile).config,
  ts.sys,
  process.cwd(),
);
const program = ts.createProgram(
  ['src/index.ts', 'src/base/tychei.d.ts', 'src/testing/index.ts', 'test/types/typos.ts'],
  options,
);

test('a mistyped container, seat, action, payload or field does not compile', () => {
  const problems = program
    .getSemanticDiagnostics(program.getSourceFile('test/types/typos.ts'))
    .map(({ file, start, messageText }) => {
      const { line } = file!.getLineAndCharacterOfPosition(start!);
      return `${line + 1}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`;
    });
  expect(problems).toEqual([]);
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
