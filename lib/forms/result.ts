import { type Artifact, seal, type Unsealed } from "../result/artifact.ts";
import { type Report, type Verdict, verdict } from "../result/verdict.ts";
import type { FormName } from "./request.ts";

/** The part of a value that one row shows, in UTF-16 offsets. Empty if it shows no value. */
export interface RowSource {
  path: string;
  start: number;
  end: number;
}

/** The verdict on a drawing, and its files. */
export interface RenderResult extends Verdict {
  form: FormName;
  /** Empty unless ready. */
  artifacts: Artifact[];
  /** The last attempt of a result that is not ready. Never show it as checked. */
  drafts?: Artifact[];
  /** Text forms, when ready: the source of each row, in order. */
  lineMap?: RowSource[];
}

/** Builds a result. The files become artifacts if there is no defect, and drafts otherwise. */
export function renderResult(
  form: FormName,
  { files = [], lineMap, ...report }: Report & { files?: Unsealed[]; lineMap?: RowSource[] },
): RenderResult {
  const result = { form, ...verdict(report) };
  const sealed = files.map(seal);
  if (result.status === "ready") {
    return { ...result, artifacts: sealed, ...(lineMap && { lineMap }) };
  }
  return { ...result, artifacts: [], ...(sealed.length > 0 && { drafts: sealed }) };
}

/** Makes the not-ready result for a failure of the environment, such as a browser that died. */
export function environmentFailure(form: FormName, message: string): RenderResult {
  return renderResult(form, { defects: [{ code: "environment", message }] });
}
