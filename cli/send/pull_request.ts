import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import process from "node:process";
import { refuse } from "../../lib/input/input_error.ts";
import { sha256 } from "../../lib/result/artifact.ts";
import type { GithubCommentOptions } from "../../lib/senders/github_comment.ts";
import type { GithubRun } from "../../lib/senders/github_run.ts";
import { reasonOf } from "../../lib/text/reason_of.ts";

/** The flags of `--send github`. */
export interface PullRequestFlags {
  pr?: number;
  key?: string;
}

/** What `run` reports on. */
export interface RunReport {
  /** With its secrets masked. */
  command: string[];
  title?: string;
  failed: boolean;
}

/** What we read of the event that started a workflow. */
interface WorkflowEvent {
  repository?: { id: number };
  pull_request?: { number: number; head?: { sha: string } };
  issue?: { number: number };
  /** The run of another workflow, which this one follows. */
  workflow_run?: {
    id: number;
    run_attempt?: number;
    name?: string;
    event?: string;
    head_sha?: string;
    pull_requests?: { number: number; base?: { repo?: { id: number } } }[];
  };
}

/** Returns where `--send github` comments, from the flags, or else from GitHub Actions or git. */
export function commentPlace(
  { pr, key }: PullRequestFlags,
  report?: RunReport,
): Pick<GithubCommentOptions, "number" | "key" | "run"> & { repo?: string } {
  const number = pr ?? numberInEvent();
  if (number === undefined) {
    refuse("--pr", "Give the number of the pull request, since no GitHub Actions event names one.");
  }
  const place = { number, repo: repoOfOrigin(), run: workflowRun() };
  if (key !== undefined || !report) return { ...place, key: key ?? keyOfStep() };
  // No variable tells the jobs of a matrix apart, so a key that we chose may be a sibling's too.
  const outcome = report.failed ? "failed" : "passed";
  return { ...place, key: keyOfCommand(report), run: place.run && { ...place.run, outcome } };
}

/** Whether a workflow runs for an event with no pull request, such as a push, and `--pr` names none. */
export function lacksPullRequest({ pr }: PullRequestFlags): boolean {
  return pr === undefined && !!process.env.GITHUB_EVENT_PATH && numberInEvent() === undefined;
}

/** Returns the address of the page that shows this run of a workflow, if it is one. */
export function workflowRunUrl(): string | undefined {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repo, GITHUB_RUN_ID: id } = process.env;
  return server && repo && id ? URL.parse(`${server}/${repo}/actions/runs/${id}`)?.href : undefined;
}

/** Returns what a report is called: its title, its key, or its job, such as `CI / test (Linux)`. */
export function reportName({ title, key }: { title?: string; key?: string }): string | undefined {
  const { GITHUB_WORKFLOW, GITHUB_JOB, RUNNER_OS } = process.env;
  const job = [GITHUB_WORKFLOW, GITHUB_JOB].filter(Boolean).join(" / ");
  return title || key || (job && RUNNER_OS ? `${job} (${RUNNER_OS})` : job) || undefined;
}

/** Returns the hash of the commit that a report is about, if there is one. */
export function reportedCommit(): string | undefined {
  const { pull_request, workflow_run, issue } = readEventIfAny();
  // `GITHUB_SHA` is a merge that the pull request does not list, or for a comment the default branch.
  const hash = pull_request?.head?.sha ?? workflow_run?.head_sha ??
    (!issue && process.env.GITHUB_SHA || git("rev-parse", "HEAD"));
  return hash?.match(/^[\da-f]+$/)?.[0];
}

/** `CI/test/__run_2` */
function keyOfStep(): string | undefined {
  const { GITHUB_WORKFLOW, GITHUB_JOB, GITHUB_ACTION } = process.env;
  return [GITHUB_WORKFLOW, GITHUB_JOB, GITHUB_ACTION].filter(Boolean).join("/") || undefined;
}

/** A hash of all that tells one report from another and is the same in the next run. */
function keyOfCommand({ command, title }: RunReport): string {
  const { GITHUB_WORKFLOW, GITHUB_JOB, GITHUB_RUN_ID, RUNNER_OS, RUNNER_ARCH } = process.env;
  const job = [GITHUB_WORKFLOW, readEventIfAny().workflow_run?.name, GITHUB_JOB];
  const workspace = process.env.GITHUB_WORKSPACE;
  const folder = workspace ? relative(workspace, ".") : git("rev-parse", "--show-prefix");
  // A commit's hash or the run's id in a command would make a new comment for every push.
  const words = [title ?? "", ...command].map((text) =>
    text.replace(/[\da-f]+/g, (hex) => hex.length === 40 || hex === GITHUB_RUN_ID ? "" : hex)
  );
  return `run-${sha256(JSON.stringify([job, RUNNER_OS, RUNNER_ARCH, folder, words])).slice(0, 16)}`;
}

/** A workflow that follows another starts when that one ends, so it is the other that has the age. */
function workflowRun(): GithubRun | undefined {
  const followed = readEventIfAny().workflow_run;
  const id = Number(followed?.id ?? process.env.GITHUB_RUN_ID);
  const attempt = Number(followed?.run_attempt ?? process.env.GITHUB_RUN_ATTEMPT) || 1;
  return id > 0 ? { id, attempt } : undefined;
}

function numberInEvent(): number | undefined {
  const { pull_request, issue, workflow_run: run, repository } = readEvent();
  // A run lists every pull request that has its branch, also those made to other repositories.
  const listed = run?.event?.startsWith("pull_request") ? run.pull_requests : undefined;
  const own = listed?.find(({ base }) => base?.repo?.id === repository?.id);
  return (pull_request ?? issue ?? own)?.number;
}

/** Throws `InputError` if there is an event that cannot be read. */
function readEvent(): WorkflowEvent {
  const path = process.env.GITHUB_EVENT_PATH;
  try {
    return path ? Object(JSON.parse(readFileSync(path, "utf8"))) : {};
  } catch (error) {
    refuse("GITHUB_EVENT_PATH", `Cannot read the event: ${reasonOf(error)}. Give --pr.`);
  }
}

/** For what can do without the event, as in a container that has the variable and not the file. */
function readEventIfAny(): WorkflowEvent {
  try {
    return readEvent();
  } catch {
    return {};
  }
}

/** `git@github.com:octo/app.git` → `octo/app` */
function repoOfOrigin(): string | undefined {
  const url = git("remote", "get-url", "origin");
  return url?.match(/[@/]github\.com[:/]([^/]+\/[^/]+?)(?:\.git)?\/?$/)?.[1];
}

/** Returns what git prints, or nothing if there is no git, no repository or no answer. */
function git(...args: string[]): string | undefined {
  try {
    return String(execFileSync("git", args, { stdio: "pipe" })).trim();
  } catch {
    return undefined;
  }
}
