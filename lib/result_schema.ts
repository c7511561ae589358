import { z } from "zod";
import type { Artifact } from "./artifact.ts";
import { FORM_NAMES, type RenderResult } from "./forms/request.ts";
import type { Finding, Verdict } from "./result.ts";

const finding = z.object({
  code: z.string(),
  message: z.string(),
  path: z.string().optional(),
}) satisfies z.ZodType<Finding>;

/** A {@link Verdict} on the wire. */
export const verdictSchema = z.object({
  status: z.enum(["ready", "not-ready"]),
  checks: z.array(z.string()).describe("The checks that ran. Ready claims no more than these."),
  repairs: z.array(z.object({ action: z.string(), detail: z.string() })),
  defects: z.array(finding).describe("Empty when ready."),
  warnings: z.array(finding),
  evidence: z.object({
    environment: z.record(z.string(), z.union([z.string(), z.number()])),
    libraries: z.array(z.string()),
  }),
}) satisfies z.ZodType<Verdict>;

/** An {@link Artifact} on the wire. */
export const artifactSchema = z.object({
  name: z.string(),
  mediaType: z.string(),
  encoding: z.enum(["utf-8", "base64"]),
  content: z.string(),
  bytes: z.int(),
  sha256: z.string().describe("In hex, over the artifact's bytes."),
}) satisfies z.ZodType<Artifact>;

/** A {@link RenderResult} on the wire. */
export const renderResultSchema = verdictSchema.extend({
  form: z.enum(FORM_NAMES),
  artifacts: z.array(artifactSchema).describe("Empty unless ready."),
  drafts: z.array(artifactSchema).optional().describe("The last attempt, when not ready."),
  lineMap: z.array(z.object({ path: z.string(), start: z.int(), end: z.int() })).optional()
    .describe("Text forms: the source range of each row."),
}) satisfies z.ZodType<RenderResult>;
