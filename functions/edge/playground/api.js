// @ts-check
import { byId } from "./dom.js";

/** @typedef {{ path: string, body?: object }} Call */

/**
 * The JSON answer, whatever its status. A 401 brings up the token's field.
 *
 * @param {Call} call
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>}
 */
export async function send({ path, body }, signal) {
  const token = byId("token").value.trim();
  const response = await fetch(path, {
    signal,
    headers: token ? { authorization: `Bearer ${token}` } : {},
    ...(body && { method: "POST", body: JSON.stringify(body) }),
  });
  if (response.status === 401) byId("token-field").hidden = false;
  return response.json();
}

/**
 * The same call for a POSIX shell. The token is named, never copied.
 *
 * @param {Call} call
 */
export function asCurl({ path, body }) {
  const quoted = (/** @type {string} */ text) => `'${text.replaceAll("'", `'\\''`)}'`;
  return [
    `curl ${quoted(location.origin + path)}`,
    ...byId("token").value ? ['-H "Authorization: Bearer $SHOW_ME_API_TOKEN"'] : [],
    "-H 'Content-Type: application/json'",
    `-d ${quoted(JSON.stringify(body))}`,
  ].join(" \\\n  ");
}
