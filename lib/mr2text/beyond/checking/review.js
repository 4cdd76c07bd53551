"use strict";

const panel = document.querySelector("#selected");
let opener = null; // the mark or button whose finding is shown

// Only the long records near the screen are tables; the others wait as text in their <noscript>.
function unfold(article) {
  const folded = article.querySelector(".record > noscript:only-child");
  folded?.insertAdjacentHTML("afterend", folded.textContent);
}

function fold(article) {
  if (!article.contains(opener)) article.querySelector("noscript + table")?.remove();
}

function clear() {
  for (const each of document.querySelectorAll("[aria-current]")) each.ariaCurrent = null;
  panel.firstChild.replaceChildren();
  opener = null;
}

function back() {
  const target = opener;
  clear();
  target?.focus();
  target?.scrollIntoView({ block: "nearest" });
}

function select(target) {
  clear();
  opener = target;
  const article = target.closest("article");
  unfold(article);
  const number = target.dataset.span ?? target.dataset.spans?.split(" ")[0];
  const finding = article.querySelector(`[data-span="${number}"]`) ?? target;
  const marks = article.querySelectorAll(`[data-spans~="${number}"]`);
  const record = article.querySelectorAll("tr");
  const lines = (finding.dataset.lines.match(/\d+/g) ?? []).map((line) => record[line]);
  for (const each of [finding, ...marks, ...lines]) each.ariaCurrent = "true";
  explain(finding);
  if (lines.length) reveal(lines[0]);
  else target.scrollIntoView({ block: "nearest" });
}

function explain(finding) {
  const item = finding.closest("li");
  const parts = [...finding.childNodes];
  if (!finding.dataset.span) parts.unshift(item.querySelector(".tag"));
  panel.className = item.className;
  panel.firstChild.replaceChildren(...parts.map((part) => part.cloneNode(true)));
  document.documentElement.style.scrollPaddingBottom = `${panel.offsetHeight + 24}px`;
}

// The field goes to the middle of its record's box, and the page moves no more than it must.
function reveal(line) {
  const box = line.closest(".record");
  box.scrollTop = line.offsetTop - Math.max(0, box.clientHeight - line.offsetHeight) / 2;
  line.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", ({ target }) => {
  const chosen = target.closest("mark, .findings button");
  if (chosen) select(chosen);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") back();
  if (event.target.matches("mark") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    select(event.target);
  }
});

panel.querySelector("button").addEventListener("click", back);

document.querySelector("#filters").addEventListener("change", () => {
  clear();
  scrollTo(0, Math.min(scrollY, document.querySelector("#summary").offsetHeight));
});

const nearby = new IntersectionObserver(
  (entries) => entries.forEach((entry) => (entry.isIntersecting ? unfold : fold)(entry.target)),
  { rootMargin: "50%" },
);

document.addEventListener("DOMContentLoaded", () => {
  for (const box of document.querySelectorAll(".long")) nearby.observe(box.parentElement);
});
