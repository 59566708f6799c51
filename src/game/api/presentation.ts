/** Texts by the name of a seat, container, portal, action, choice, variable, resource, phase, entity and so on. */
type ByName = { readonly [name: string]: string };

/** How a game looks on the table and the replay page. No rule reads it, and every seat is given all of it. */
export interface Presentation {
  readonly title?: string;
  /** How to play. A blank line starts a paragraph, `# ` a heading and `- ` an item of a list. */
  readonly rules?: string;
  /** What to call things. `march.to` is the question for that choice. An empty label hides a variable or field. */
  readonly labels?: ByName;
  /** A sentence about an entity or an action, such as a card's text. */
  readonly notes?: ByName;
  /** For seats, entities, boards and kinds of terrain: `#rrggbb`, `#rgb` or a CSS colour's name. */
  readonly colors?: ByName;
  /** A letter or an emoji, for entities, a seat's pieces, resources and kinds of terrain. */
  readonly glyphs?: ByName;
  readonly boards?: {
    readonly [id: string]: {
      /** The seats that see it from its far side, so that their own end is nearest. */
      readonly turnedFor?: readonly string[];
      /** Draws its cells as round holes in a rack of the board's colour. */
      readonly holes?: boolean;
    };
  };
}
