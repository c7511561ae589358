import type plugin from "@mermaid-js/diagram-gitgraph";
import { labelText } from "../source/label_text.ts";
import { textBlock, type TextRoom } from "./wrap_label.ts";
import type { ModelOf } from "../types/diagram_type.ts";

/** What Mermaid's parser gives for a git graph. It makes up a commit's id, unless `customId` is set. */
export type GitModel = ModelOf<typeof plugin>;

type GitCommit = GitModel["commits"][number];

/** A vertical line: a branch, from the commit that it leaves to its last commit or merge. */
interface Track {
  name: string;
  /** The index of the commit that it leaves, or -1. */
  fork: number;
  /** The index of the last commit that it holds or is merged by. */
  last: number;
  /** Its place from the left, once it has begun. */
  lane?: number;
}

const MARKS: Record<string, string> = { HIGHLIGHT: "◆", REVERSE: "✕" };
const MIN_TEXT_WIDTH = 12;

/**
 * Draws a git graph downwards, oldest commit first. Each branch keeps to one lane.
 *
 *     ╷    main
 *     ●    init
 *     ├─╮  dev
 *     │ ●  fix
 *     ●◄╯  merge dev
 */
export function drawGitGraph(model: GitModel, { columns, ruler }: TextRoom): string {
  const { commits, branches } = model;
  const { tracks, merged } = tracksOf(model);
  const lanes: (Track | undefined)[] = [];
  const rows: { art: string; below: string; text: string }[] = [];

  /** Adds a row, with marks in some lanes and a line between the outermost of those. */
  function addRow(marks: [Track, string][], text: string, ended: Track[] = []): void {
    const places = marks.map(([{ lane }]) => 2 * lane!);
    const cells = lanes.flatMap((track) => [track ? "│" : " ", " "]);
    for (let at = Math.min(...places); at < Math.max(...places); at++) {
      if (cells[at] === " ") cells[at] = "─";
    }
    for (const [index, [, mark]] of marks.entries()) {
      const isLeft = places[index] === Math.min(...places);
      cells.splice(places[index]! - (isLeft ? 0 : mark.length - 1), mark.length, ...mark);
    }
    for (const { lane } of ended) lanes[lane!] = undefined;
    rows.push({
      art: cells.join(""),
      below: lanes.map((track) => track ? "│ " : "  ").join(""),
      text,
    });
  }

  function begin(track: Track): void {
    // The first lane is the main branch's alone.
    const free = lanes.findIndex((each, lane) => !each && lane > 0);
    lanes[track.lane = free < 0 ? lanes.length : free] = track;
  }

  const trackOf = ({ branch }: GitCommit): Track => tracks.find(({ name }) => name === branch)!;
  for (const track of tracks.filter(({ fork }) => fork < 0)) {
    begin(track);
    addRow([[track, "╷"]], labelText(track.name), track.last < 0 ? [track] : []);
  }
  for (const [index, commit] of commits.entries()) {
    const [own, source] = [trackOf(commit), merged.get(commit)];
    const forks = tracks.filter(({ fork, last }) => fork === index && last > index);
    const isOver = (track: Track): boolean =>
      track.last === index && (track !== own || forks.length === 0);
    const marks: [Track, string][] = [[own, MARKS[commit.type] ?? "●"]];
    if (source) {
      const fromRight = source.lane! > own.lane!;
      marks[0]![1] = fromRight ? `${marks[0]![1]}◄` : `►${marks[0]![1]}`;
      marks.push([source, (fromRight ? "╯┤" : "╰├")[isOver(source) ? 0 : 1]!]);
    }
    const pointers = branches.filter(({ name, head }) =>
      head === commit.id && !tracks.some((each) => each.name === name)
    );
    addRow(
      marks,
      caption(commit, pointers.map(({ name }) => name)),
      marks.map(([track]) => track).filter(isOver),
    );
    for (const fork of forks) {
      begin(fork);
      const ends = own.last === index && fork === forks.at(-1);
      const [from, to] = fork.lane! > own.lane! ? ["╰├", "╮"] : ["╯┤", "╭"];
      addRow([[own, from[ends ? 0 : 1]!], [fork, to]], labelText(fork.name), ends ? [own] : []);
    }
  }

  const left = 2 * lanes.length + 1;
  return rows.flatMap(({ art, below, text }) =>
    textBlock(text, { width: Math.max(MIN_TEXT_WIDTH, columns - left), ruler }).rows
      .map((line, at) => ((at === 0 ? art : below).padEnd(left) + line).trimEnd())
  ).join("\n");
}

/** Finds each branch's track, and the track that each merge comes from. */
function tracksOf(
  { commits, branches }: GitModel,
): { tracks: Track[]; merged: Map<GitCommit, Track> } {
  const indexOf = (id: string | null | undefined, before: number): number =>
    commits.findLastIndex((commit, index) => index < before && commit.id === id);
  const tracks = branches.flatMap(({ name, head }): Track[] => {
    const first = commits.findIndex(({ branch }) => branch === name);
    // A branch with no commit of its own is only a name beside its head.
    if (first < 0 && head) return [];
    const last = commits.findLastIndex(({ branch }) => branch === name);
    return [{ name, fork: indexOf(commits[first]?.parents[0], first), last }];
  });
  const merged = new Map<GitCommit, Track>();
  for (const [index, commit] of commits.entries()) {
    const parent = commit.type === "MERGE" ? indexOf(commit.parents[1], index) : -1;
    if (parent < 0) continue;
    const { branch } = commits[parent]!;
    const hasMovedOn = commits.slice(parent + 1, index + 1).some((each) => each.branch === branch);
    if (hasMovedOn) tracks.push({ name: "", fork: parent, last: index });
    const source = hasMovedOn ? tracks.at(-1)! : tracks.find(({ name }) => name === branch)!;
    source.last = Math.max(source.last, index);
    merged.set(commit, source);
  }
  return { tracks, merged };
}

/** What the source says of a commit: its id, message and tags, and the branches that end at it. */
function caption({ id, customId, type, message, tags }: GitCommit, pointers: string[]): string {
  const said = type === "MERGE"
    ? message.replace(/^merged branch (.*) into .*/, "merge $1")
    : type === "CHERRY_PICK"
    ? ""
    : message;
  return [
    ...[customId ? id : "", said].map((text) => labelText(text)),
    ...tags.map((tag) => `[${labelText(tag)}]`),
    ...pointers.map((name) => `(${labelText(name)})`),
  ].filter(Boolean).join("  ");
}
