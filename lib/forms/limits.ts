// Apart from the schemas, so that the drawing worker starts without zod.

/** The widths that text can be drawn at. */
export const COLUMNS = { min: 24, max: 240, default: 120 } as const;

/** The most that `maxWidth` and `maxHeight` may be, in pixels. */
export const MAX_CANVAS_SIDE = 8192;

/** The limits of a flowchart that is given as JSON. */
export const FLOWCHART_LIMITS = { nodes: 30, edges: 60, labelLength: 500, idLength: 200 } as const;

/** The limits of Mermaid source. The counts apply to flowcharts. */
export const SOURCE_LIMITS = { sourceLength: 50_000, nodes: 100, edges: 200 } as const;
