const WAYS = new Map(Object.entries({ ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }));

let lastUsed: 'keyboard' | 'pointer' = 'pointer';

export function usesKeyboard(): boolean {
  return lastUsed === 'keyboard';
}

/** Everything that can be picked, in the order of the page. */
export function litElements(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>('.stage .lit, .dock .lit, .dock .primary')];
}

/** The arrow keys go round what is lit, and Escape goes back. */
export function listenToKeys(back: () => void, signal: AbortSignal): void {
  const point = (): void => {
    lastUsed = 'pointer';
  };
  const press = (event: KeyboardEvent): void => {
    const target = event.target as HTMLElement;
    lastUsed = 'keyboard';
    if (document.querySelector('dialog') || event.altKey) return;
    if (event.key === 'Escape') back();
    const [way, lit] = [WAYS.get(event.key), litElements()];
    if (way === undefined || lit.length === 0 || target.matches('input, .log')) return;
    event.preventDefault();
    lit.at((lit.indexOf(target) + way) % lit.length)!.focus();
  };
  // They listen first, so that whatever a click or key sets off knows which it was.
  window.addEventListener('pointerdown', point, { signal, capture: true });
  window.addEventListener('keydown', press, { signal, capture: true });
}
