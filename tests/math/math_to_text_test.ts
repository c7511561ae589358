import assert from "node:assert/strict";
import * as fc from "fast-check";
import { loadMath, mathToText } from "../../lib/math/math_to_text.ts";
import { seeded } from "../seeded.ts";

await loadMath();

const tex = String.raw;
const inline = (source) => mathToText(source, { display: false });
const rows = (source) => mathToText(source, { display: true }).split("\n");

const EXAMPLES = {
  "operators, numbers and text are spaced as people type them": [
    [tex`x^2+y^2`, "x² + y²"],
    [tex`-a-(-b)\cdot -2`, "-a - (-b) · -2"],
    [tex`10\,000 + 1{,}000.5 + 1,\!000`, "10 000 + 1,000.5 + 1,000"],
    [tex`9.8\,\text{m/s}^2, 25^\circ\text{C}`, "9.8 m/s², 25°C"],
    [tex`\text{if } -x \ge 0`, "if -x ≥ 0"],
    [tex`\text{Остаток} = 5 \text{ рублей}`, "Остаток = 5 рублей"],
    [tex`a \equiv b \pmod{n}, a \bmod b`, "a ≡ b (mod n), a mod b"],
    [tex`|-3| - |x|^2 + P(A|B)`, "|-3| - |x|² + P(A|B)"],
    [tex`x := 3:4`, "x := 3:4"],
    [tex`x = 1 \tag{3}`, "x = 1  (3)"],
  ],
  "brackets keep the meaning": [
    [tex`\frac{n+1}{n}`, "(n+1)/n"],
    [tex`\frac{-b \pm \sqrt{b^2-4ac}}{2a}`, "(-b ± √(b² - 4ac))/(2a)"],
    [tex`\frac{1}{2}mv^2`, "(1/2)mv²"],
    [tex`\frac{1}{2}\text{Var}(X)`, "(1/2)Var(X)"],
    [tex`\frac{1}{2} \text{ cup}`, "1/2 cup"],
    [tex`2\frac{1}{2} \times 3`, "(2 1/2) × 3"],
    [tex`\frac{\text{total cost}}{\text{units}}`, "(total cost)/units"],
    [tex`\frac{P(B|A)P(A)}{P(B)} + \frac{1}{n(n+1)}`, "P(B|A)P(A)/P(B) + 1/(n(n + 1))"],
    [tex`\frac{\partial^2 f}{\partial x^2}`, "∂²f/∂x²"],
    [tex`\frac{1}{\sqrt2}|0\rangle + \sqrt{10\,000}`, "(1/√2)|0⟩ + √(10 000)"],
    [tex`\ln\frac{a}{b} + \frac{\sin x}{x}`, "ln(a/b) + (sin x)/x"],
    [tex`\sqrt{x+3} + \sqrt{2}x + 2\sqrt[n]{x} + \sqrt[3]{8}`, "√(x+3) + √2·x + 2·ⁿ√x + ∛8"],
    [tex`{x^2}^3 + 2^{2^n} + e^{i\pi}`, "(x²)³ + 2^(2ⁿ) + e^(iπ)"],
    [tex`\left.\frac{x^3}{3}\right|_0^1`, "(x³/3)|₀¹"],
  ],
  "what stands above and below the line is written on it": [
    [tex`\sum_{i=1}^{n} a_i`, "∑ᵢ₌₁ⁿ aᵢ"],
    [tex`\int_0^\infty x^2 dx`, "∫₀^∞ x² dx"],
    [tex`\lim_{x \to 0} f'(x)`, "lim_(x→0) f′(x)"],
    [tex`\underset{x}{\text{argmax}} f`, "argmaxₓ f"],
    [tex`v_y t + V_{\text{max}} + x_{i,j}`, "v_y t + V_max + x_(i,j)"],
    [tex`n\binom{n-1}{k}`, "n C(n-1, k)"],
    [tex`\hat{x} + \vec{v_1} + \overline{AB} + \overline{z+w}`, "x̂ + v⃗₁ + A̅B̅ + bar(z + w)"],
    [tex`0.\overline{3} + 0.1\overline{36}`, "0.3̅ + 0.1(36)"],
    [tex`\overbrace{a+b}^{n} \xrightarrow{heat} \overset{2}{Fe}`, "(a + b) [n] →[heat] (Fe) [2]"],
    [tex`\overset{\frown}{AB}`, "arc(AB)"],
    [tex`\boxed{\frac{1}{2}}`, "⟦1/2⟧"],
    [tex`\ce{2H2 + O2 -> 2H2O}`, "2 H₂ + O₂ → 2 H₂O"],
  ],
  "a styled letter is plain, unless the formula has the plain one too": [
    [tex`\mathbf{F} = m\mathbf{a}, \mathbb{E}[X] \in \mathbb{R}`, "F = ma, E[X] ∈ ℝ"],
    [tex`v = \|\mathbf{v}\|`, "v = ‖𝐯‖"],
  ],
  "an inline table takes one line": [
    [tex`\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}`, "[1, 2; 3, 4]"],
    [tex`\left(\begin{array}{c|c} 1 & 2 \\ 3 & 4 \end{array}\right)`, "(1 | 2; 3 | 4)"],
    [tex`\begin{cases} 1 & \text{if } x > 0 \\ 0, & x = 0 \end{cases}`, "{1 if x > 0; 0, x = 0}"],
    [tex`\begin{align} a &= b \\ &= c \\ x &= 1 \end{align}`, "a = b = c; x = 1"],
  ],
  "what models write is accepted": [
    [tex`50% of a & b, #3`, "50% of a & b, #3"],
    [tex`\text{R&D my_var costs $5} + $6`, "R&D my_var costs $5 + $6"],
    [tex`\text{5 \times 3 m^2 if $x^{2} > 0$}`, "5 × 3 m² if x² > 0"],
    [tex`Total Cost = 5 kg × √{x+1} ≤ x²`, "Total Cost = 5 kg × √(x+1) ≤ x²"],
    [tex`x &= 1 \\ y &= 2 \\`, "x = 1; y = 2"],
    [tex`\begin{equation} \lcm(a, b) != \color{#f00} 1 \end{equation}`, "lcm(a, b) ≠ 1"],
    [tex`\begin{eqnarray*} a &=& b \end{eqnarray*}`, "a = b"],
    [tex`\text{5\textdegree} + \textcolor{red}{x}`, "5° + x"],
  ],
};

for (const [behaviour, examples] of Object.entries(EXAMPLES)) {
  Deno.test(behaviour, () => {
    assert.deepEqual(examples.map(([source]) => [source, inline(source)]), examples);
  });
}

Deno.test("a displayed matrix has tall brackets, level with the rest", () => {
  assert.deepEqual(rows(tex`A = \begin{bmatrix} 1 & -2 \\ 30 & 4 \\ 5 & 6 \end{bmatrix}^{-1} x`), [
    "    ⎡  1  -2 ⎤⁻¹",
    "A = ⎢ 30   4 ⎥   x",
    "    ⎣  5   6 ⎦",
  ]);
});

Deno.test("displayed cases line up by columns on the screen", () => {
  assert.deepEqual(rows(tex`\begin{cases} \text{漢字} & x > 0 \\ \hat{x} & x = 0 \end{cases}`), [
    "⎧ 漢字  x > 0",
    "⎩ x̂     x = 0",
  ]);
});

Deno.test("displayed steps meet at their signs", () => {
  assert.deepEqual(rows(tex`\begin{align*} (a+b)^2 &= c && \text{given} \\ &+ d \end{align*}`), [
    "(a + b)² = c   given",
    "         + d",
  ]);
  assert.deepEqual(rows(tex`\boxed{\begin{aligned} x &= 1 \\ yz &= 2 \end{aligned}}`), [
    "┌────────┐",
    "│  x = 1 │",
    "│ yz = 2 │",
    "└────────┘",
  ]);
});

Deno.test("a displayed array keeps its rules", () => {
  assert.deepEqual(rows(tex`\begin{array}{r|@{\,}l} 10 & a \\ \hline 2 & bc \end{array}`), [
    "10 │ a",
    "───┼───",
    " 2 │ bc",
  ]);
});

Deno.test("TeX that is broken, or that could run away, gives undefined", () => {
  for (
    const source of [
      tex`\frac{1}{`,
      tex`\nosuchcommand x`,
      tex`\def\a#1{\a{#1#1}}\a x`,
      tex`\de\!f\a{x}\a`,
      "\\de\u200bf\\a{x}\\a",
      "x".repeat(10_001),
      "{".repeat(4900) + "x" + "}".repeat(4900) + "}",
      "\\sqrt{".repeat(1000) + "x" + "}".repeat(1000),
      "a&".repeat(2000) + "a\\\\".repeat(1000),
    ]
  ) assert.equal(inline(source), undefined, source.slice(0, 30));
});

Deno.test("no mix of TeX's pieces throws, and an inline result has one line", () => {
  const pieces = tex`x 12 {} { } ^ _ ' | ( ) & \\ + - , \, \frac \sqrt \left( \right| \text{a} \hat
    \overline \boxed \sum \sin \binom \overset \underbrace \begin{matrix} \end{matrix} \prescript`
    .split(/\s+/).concat("\n");
  let converted = 0;
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 7 }), (parts) => {
      mathToText(parts.join(" "), { display: true });
      const text = inline(parts.join(" "));
      if (text !== undefined) converted++;
      assert.doesNotMatch(text ?? "", /\n|undefined/);
    }),
    seeded(3000),
  );
  assert(converted > 500);
});
