// The server's JSON, as far as the pages read it. A field called `html`, or marked as HTML, is
// escaped by the server.

export type * from "./api/analysis.js";
export type * from "./api/boards.js";
export type * from "./api/calls.js";
export type * from "./api/checks.js";
export type * from "./api/failures.js";
export type * from "./api/moves.js";
export type * from "./api/officials.js";
export type * from "./api/rulings.js";
export type * from "./api/standings.js";
export type * from "./api/table.js";
export type * from "./api/workbench.js";
