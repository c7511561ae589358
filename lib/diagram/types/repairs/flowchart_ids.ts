import { quote } from "../../../text/wording.ts";
import type { SourceDefect, SourcePiece } from "../../source/edited_source.ts";
import { type FlowchartScan, scanFlowchart, type ScannedLabel } from "./flowchart_scan.ts";
import { change, idMaker, insertion, isInherited } from "../../source/pieces.ts";

const KEYWORD =
  /^(?:(?:end|(?:sub)?graph|flowchart|style|linkStyle|class|classDef|interpolate)\b|(?:click|call|href|_self|_blank|_parent|_top)$)/;
const NOT_AN_ID = /[ "@\p{Extended_Pictographic}]|[^\P{P}\p{ASCII}]/u;
// Such a first word, as in `A --> B yes`, is likely an id of its own.
const SHORT_ID = /^(?:\w|\w\d|[A-Z]{2}|[a-z]{2})$/;
const LINK_BEFORE = /(?:--|==|\.-)[>ox]?(?:[ \t]*\|[^|]*\|)?[ \t]*$/;
const LINK_AFTER = /^[ \t]*<?(?:--|==|-\.)/;

/** Gives a valid id to each node and subgraph that lacks one. */
export function renameIds(source: string): SourcePiece[] {
  const scan = scanFlowchart(source);
  // A name gets one id, whether it is written in quotes or in brackets.
  const idFor = idMaker(source);
  return [
    ...reservedIds(scan, (id) => KEYWORD.test(id)),
    ...namesAsIds(scan, idFor),
    ...missingIds(scan, idFor),
    ...subgraphsNamedAsNodes(scan),
    ...nodesNamedAsSubgraphs(scan),
    ...titlesFromNodes(scan),
  ];
}

/** Renames a node such as `constructor`, on which Mermaid 11 fails. */
export function inheritedIds(source: string): SourcePiece[] {
  return reservedIds(scanFlowchart(source), isInherited);
}

/** Renames ids that Mermaid cannot take: `A --> end` → `A --> end_["end"]`. */
function reservedIds(scan: FlowchartScan, isReserved: (id: string) => boolean): SourcePiece[] {
  const { source, nodes, references } = scan;
  const idFor = idMaker(source);
  const labelled = new Set(nodes.filter((node) => node.labelled).map(({ text }) => text));
  const needsId = ({ text }: SourcePiece): boolean => isReserved(text) && !NOT_AN_ID.test(text);
  // A subgraph or a class of styles may have an inherited name.
  const isRenamed = (name: SourcePiece): boolean =>
    needsId(name) && (!isInherited(name.text) || nodes.some(({ text }) => text === name.text));
  return [
    ...nodes.filter(needsId).flatMap((node) => {
      const label = labelled.has(node.text) ? "" : `["${node.text}"]`;
      labelled.add(node.text);
      return change(node, idFor(node.text) + label);
    }),
    ...references.filter(isRenamed).flatMap((name) => {
      const untitled =
        /subgraph[ \t]+$/.test(source.slice(Math.max(0, name.start - 20), name.start)) &&
        !hasTitle(source, name);
      return change(name, idFor(name.text) + (untitled ? `["${name.text}"]` : ""));
    }),
  ];
}

/**
 * Gives an id to a name that was written in place of one.
 *
 * `Web Server --> "Order DB"` → `Web_Server["Web Server"] --> Order_DB["Order DB"]`
 *
 * A name that is one node's label stands for that node. A name is left to be refused where it may be
 * something else: prose that no link touches, a label that several have, a node and a stray word
 * (`A --> B yes`), or two statements on one line.
 */
function namesAsIds(scan: FlowchartScan, idFor: (name: string) => string): SourcePiece[] {
  const { source, nodes, labels, references, subgraphs } = scan;
  const isName = ({ text }: SourcePiece): boolean => NOT_AN_ID.test(text);
  const ids = new Set([...nodes.filter((node) => !isName(node)), ...references].map(unquoted));
  const before = ({ start }: SourcePiece): string => source.slice(Math.max(0, start - 200), start);
  const follows = (name: SourcePiece): boolean => LINK_BEFORE.test(before(name));
  const leads = ({ end }: SourcePiece): boolean => LINK_AFTER.test(source.slice(end, end + 20));
  const labelTexts = new Set(labels.filter(({ owner }) => owner?.text !== "").map(unquoted));
  const owners = idsByLabel(labels);
  const names = Map.groupBy(nodes.filter(isName), unquoted);
  return [...names].flatMap(([name, mentions]) => {
    const words = name.split(/ |[^\P{P}\p{ASCII}]/u);
    const [first, last] = [words[0]!, words.at(-1)!];
    // As in `B yes` and `cylinder B[Store]`.
    const holdsId = ids.has(first) || (ids.has(last) && SHORT_ID.test(last));
    const inQuotes = mentions.some(({ text }) => text.startsWith('"'));
    const isPlain = inQuotes ||
      (!holdsId &&
        mentions.some((at) => !follows(at) || !(leads(at) || SHORT_ID.test(first))));
    const isLinked = mentions.some((at) => follows(at) || leads(at));
    const isLabelled = mentions.some(({ labelled }) => labelled);
    if (!isLabelled && isLinked && owners.has(name)) return change(mentions, owners.get(name)!);
    const [group, namesake] = subgraphs.filter((each) => unquoted(each) === name);
    if (!isLabelled && group && !namesake) {
      const title = hasTitle(source, group) ? "" : `["${name}"]`;
      return [...change(group, idFor(name) + title), ...change(mentions, idFor(name))];
    }
    if (inQuotes && ids.has(name) && !NOT_AN_ID.test(name)) return change(mentions, name);
    if (isPlain && isLabelled) return change(mentions, idFor(name));
    if (!isPlain || !isLinked || ids.has(name) || labelTexts.has(name)) return [];
    return mentions.flatMap((at, index) => change(at, idFor(name) + (index ? "" : `["${name}"]`)));
  });
}

/** For each label that only one node or subgraph has, the id of that one. */
function idsByLabel(labels: ScannedLabel[]): Map<string, string> {
  const owned = Map.groupBy(
    labels.filter(({ owner }) => owner?.text),
    (label) => unquoted(label).trim(),
  );
  return new Map([...owned].flatMap(([text, same]) => {
    const id = same[0]!.owner!.text;
    const isSole = same.every(({ owner }) => owner!.text === id);
    return isSole && !NOT_AN_ID.test(id) && !KEYWORD.test(id) ? [[text, id]] : [];
  }));
}

/**
 * Gives an id to each shape that has none: `[Start] --> b` → `Start_[Start] --> b`. Shapes with the
 * same label are one node. What looks like a template's blank is left to be refused: braces on a
 * line of their own, or any shape in a diagram that has no link.
 */
function missingIds(scan: FlowchartScan, idFor: (name: string) => string): SourcePiece[] {
  const { source, nodes, labels } = scan;
  if (!/--|==|-\./.test(source)) return [];
  const owners = idsByLabel(labels);
  const ids = new Set(nodes.map(({ text }) => text).filter((id) => !NOT_AN_ID.test(id)));
  return labels.flatMap((label) => {
    const name = unquoted(label).trim();
    if (label.owner?.text !== "" || !/[\p{L}\p{N}]/u.test(name)) return [];
    const { start } = label.owner;
    const isBlank = /^\{+$/.test(source.slice(start, label.start)) &&
      /\n\s*$/.test(source.slice(Math.max(0, start - 80), start)) &&
      /^\}+ *(?:\n|$)/.test(source.slice(label.end, label.end + 20));
    // `[db]` is how PlantUML names the node that has this id.
    if (ids.has(name) && !owners.has(name) && !KEYWORD.test(name)) {
      const isMention = source.startsWith(`[${name}]`, start);
      return [{ start, end: isMention ? label.end + 1 : start, text: name }];
    }
    return isBlank ? [] : [insertion(start, owners.get(name) ?? idFor(name))];
  });
}

/** Renames a subgraph that holds a node with the same id, since that node would not be drawn. */
function subgraphsNamedAsNodes({ source, nodes }: FlowchartScan): SourcePiece[] {
  const idFor = idMaker(source);
  return [...new Set(holdersOfNamesakes(nodes))].flatMap((id) => {
    if (!/^[ \t]*(?:[[\n;])/.test(source.slice(id.end, id.end + 20))) return [];
    return change(id, idFor(`${id.text}_group`) + (hasTitle(source, id) ? "" : `["${id.text}"]`));
  });
}

/**
 * Renames a node that has the id of a titled subgraph elsewhere, as `C1[Report]` has beside
 * `subgraph C1[Context]`. An id that also stands bare in a link could mean either, and is left.
 */
function nodesNamedAsSubgraphs({ source, nodes, labels, subgraphs }: FlowchartScan): SourcePiece[] {
  const idFor = idMaker(source);
  const byOwner = Map.groupBy(labels, ({ owner }) => owner?.text);
  // With one label for both, they are one thing.
  const differ = (id: string): boolean => new Set(byOwner.get(id)?.map(unquoted)).size > 1;
  const titled = new Set(
    subgraphs.filter((id) => hasTitle(source, id)).map(({ text }) => text).filter(differ),
  );
  return [...Map.groupBy(nodes.filter(({ text }) => titled.has(text)), ({ text }) => text)]
    .filter(([id, mentions]) =>
      mentions.every(({ labelled, within }) => labelled && !within.some(({ text }) => text === id))
    )
    .flatMap(([id, mentions]) => change(mentions, idFor(id)));
}

/**
 * Gives a subgraph with no title the label that its id has in a link, since the two are one thing:
 * `a --> ci[Runner]` and `subgraph ci` → `subgraph ci[Runner]`.
 */
function titlesFromNodes({ source, nodes, labels, subgraphs }: FlowchartScan): SourcePiece[] {
  const holdsNamesake = new Set(holdersOfNamesakes(nodes).map(({ text }) => text));
  const labelOf = new Map(labels.map((label) => [label.owner?.text, label.text]));
  return subgraphs.flatMap((id) =>
    labelOf.has(id.text) && !hasTitle(source, id) && !holdsNamesake.has(id.text)
      ? [insertion(id.end, `[${labelOf.get(id.text)}]`)]
      : []
  );
}

/** The ids of the subgraphs that hold a labelled node with the same id. */
function holdersOfNamesakes(nodes: FlowchartScan["nodes"]): SourcePiece[] {
  return nodes.flatMap(({ labelled, text, within }) =>
    labelled ? within.filter((id) => id.text === text) : []
  );
}

function unquoted({ text }: SourcePiece): string {
  return text.replaceAll('"', "");
}

function hasTitle(source: string, subgraphId: SourcePiece): boolean {
  return /^[ \t]*\[/.test(source.slice(subgraphId.end, subgraphId.end + 20));
}

/** Finds the likes of `B,C`, `B&C` and `B:yes`, each of which Mermaid reads as one new node. */
export function joinedIds(source: string): SourceDefect[] {
  const { nodes } = scanFlowchart(source);
  const known = new Set(nodes.map(({ text }) => text));
  return nodes.filter(({ text }) => {
    if (NOT_AN_ID.test(text)) return false;
    const [first, second] = text.split(/[,&]|(?<!:):(?!:)/);
    return second !== undefined && (known.has(first!) || /\D,/.test(text));
  }).map(({ text, start }) => ({
    code: "source-ambiguous",
    message: `${quote(text)} is read as one id. Write \`A --> B & C\` for two nodes, and ` +
      "`A -->|text| B` for a label.",
    at: start,
  }));
}
