// Reads what a test file's assertions expect, with the parser of Deno's linter.
//
//     for (const [input, code] of CASES) assert.equal(check(input), code);
//                                 └─ 3. each literal in it          └─ 1. the expected value
//                        └─ 2. where that name is bound

type Node = Deno.lint.Node;

/** A name's scope, and the expressions that its value comes from. */
interface Binding {
  names: string[];
  scope: Node;
  origins: Node[];
}

const COMPARES = /^assert\.(equal|deepEqual|match|throws|rejects)$/;
const HOLDS = /^assert(\.ok)?$/;
const FUNCTION = /Function(Declaration|Expression)$/;

/**
 * Returns the strings and patterns that the assertions in a module expect, directly or by way of a
 * constant, a table or a parameter. Comments, titles, inputs and what is denied are left out.
 */
export function expectedIn(source: string): (string | RegExp)[] {
  const nodes = parse(source);
  const textOf = ({ range }: Node) => source.slice(...range);
  // Reading a node's range is slow.
  const placed = nodes.map((node) => ({ node, range: node.range }));
  const within = ({ range }: Node) =>
    placed.filter((each) => holds({ range }, each)).map(({ node }) => node);
  const namesIn = (pattern: Node) => within(pattern).filter(isVariable).map(textOf);
  const calls = nodes.filter((node) => node.type === "CallExpression");

  const expected = new Set(calls.flatMap(({ callee, arguments: [first, second] }) => {
    if (COMPARES.test(textOf(callee))) return second ?? [];
    return HOLDS.test(textOf(callee)) ? soughtBy(first!) : [];
  }));

  const bindings = nodes.flatMap((node): Binding[] => {
    if (node.type === "VariableDeclarator") {
      const scope = node.parent.parent;
      const origins = [node.init ?? scope.right ?? []].flat();
      return [{ names: namesIn(node.id), scope, origins }];
    }
    if (!FUNCTION.test(node.type)) return [];
    const name = (node.id ?? node.parent.id)?.name;
    const callers = calls.filter(({ callee }) => textOf(callee) === name);
    return node.params.map((parameter, at) => ({
      names: namesIn(parameter),
      scope: node,
      origins: callers.flatMap((call) => call.arguments[at] ?? []),
    }));
  });

  // A set's loop also visits what is added on the way.
  for (const expression of expected) {
    for (const variable of within(expression).filter(isVariable)) {
      const [innermost] = bindings
        .filter(({ names, scope }) => names.includes(variable.name) && holds(scope, variable))
        .sort((one, other) => other.scope.range[0] - one.scope.range[0]);
      // What is awaited is a result of the code under test, and so is made from inputs.
      for (const origin of innermost?.origins ?? []) {
        if (origin.type !== "AwaitExpression") expected.add(origin);
      }
    }
  }
  return [...expected].flatMap(within).filter(({ type }) => type === "Literal")
    .map(({ regex, value }) => regex ? new RegExp(regex.pattern, regex.flags) : String(value));
}

/** What a condition looks for: `b` in `a === b`, `a.includes(b)` and `a.some((x) => x === b)`. */
function soughtBy(condition: Node): Node[] {
  const { type, operator, left, right, callee, body } = condition;
  if (operator === "===") return [right];
  if (operator === "&&") return [left, right].flatMap(soughtBy);
  if (type === "ArrowFunctionExpression") return soughtBy(body);
  if (callee?.property?.name === "some") return soughtBy(condition.arguments[0]);
  return callee?.property?.name === "includes" ? [condition.arguments[0]] : [];
}

function holds({ range: [start, end] }: Node, { range }: Node): boolean {
  return start <= range[0] && range[1] <= end;
}

/** Whether a node is a name, other than a property's. */
function isVariable(node: Node): boolean {
  if (node.type !== "Identifier") return false;
  const { computed, shorthand, key, property } = node.parent;
  const name = key ?? property;
  return computed || shorthand || !name || !holds(name, node);
}

function parse(source: string): Node[] {
  const nodes: Node[] = [];
  const create = () => ({ "*": (node: Node) => void nodes.push(node) });
  Deno.lint.runPlugin({ name: "read", rules: { nodes: { create } } }, "test.ts", source);
  return nodes;
}
