import * as fc from "fast-check";

const PIECES = [
  ..."ab z.-/",
  "  ",
  "word ",
  "https://example.com/a/very/long/path",
  "漢字",
  "かな。",
  "한글",
  "\u1112\u1161\u11ab",
  "e\u0301",
  "\u0301",
  "\u0903",
  "\ufe0f",
  "\u200d",
  "\u200b",
  "\u202e",
  "👩‍👩‍👧",
  "👍🏽",
  "🇯🇵",
  "1️⃣",
  "क्षि",
  "ไทยน้ำ",
  "שלום",
  "مرحبا",
  "↪ ",
  "├─ ",
  "│  ",
  "end if",
];

/** One line that mixes scripts, joiners, marks and our own drawing characters. */
export const awkwardLine = fc.array(fc.constantFrom(...PIECES), {
  minLength: 1,
  maxLength: 40,
  size: "max",
}).map((pieces) => pieces.join(""));
