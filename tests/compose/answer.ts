/** A model's answer: prose, two tables, a broken flowchart, a sequence diagram and long code. */
export const ANSWER = `The checkout is slow because every request waits for three services in turn.

| Service | p50 (ms) | p99 (ms) | Cached |
| --- | ---: | ---: | :---: |
| **Prices** | 12 | 340 | ✅ |
| \`stock\` | 48 | 1,200 | ❌ |
| 税計算 | 7 | 19 | ✅ |

\`\`\`mermaid
flowchart LR
  cart[Cart (browser)] --> api[POST /checkout]
  api --> paid{Paid?}
  paid -->|yes| end
\`\`\`

With the fix, the calls overlap:

\`\`\`mermaid
sequenceDiagram
  API->>Prices: quote
  API->>Stock: reserve
  Prices-->>API: total
  Stock-->>API: reserved
\`\`\`

| Option | For | Against |
| --- | --- | --- |
| Overlap the calls | No new service, and a small change | The slowest call still sets the pace |
| Cache the stock | Fastest for [popular items](https://a.example/top) | May sell what is already gone |

\`\`\`ts
${
  Array.from({ length: 60 }, (_, n) => `const quote${n} = prices.quote(cart.lines[${n}]);`).join(
    "\n",
  )
}
\`\`\`
`;
