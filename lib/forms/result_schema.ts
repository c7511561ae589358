import * as z from "zod";
import { artifactSchema, verdictSchema } from "../result/schema.ts";
import { FORM_NAMES } from "./request.ts";
import type { RenderResult } from "./result.ts";

/** A {@link RenderResult} on the wire. */
export const renderResultSchema = verdictSchema.extend({
  form: z.enum(FORM_NAMES),
  artifacts: z.array(artifactSchema).describe("Empty unless ready."),
  drafts: z.array(artifactSchema).optional().describe("The last attempt, when not ready."),
  lineMap: z.array(z.object({ path: z.string(), start: z.int(), end: z.int() })).optional()
    .describe("Text forms: the source range of each row."),
}) satisfies z.ZodType<RenderResult>;
