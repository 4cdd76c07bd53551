// Sphinx gives 15 to a word in a heading and 5 to one in the text. Each doubling of its mentions
// adds 3, so that a page which is about a word comes before one that has it in a stray heading.
Scorer.score = ([page, , , , score]) => {
  const query = new URLSearchParams(location.search).get("q").toLowerCase();
  const stems = splitQuery(query)
    .filter((word) => !stopwords.has(word))
    .map((word) => new Stemmer().stemWord(word));
  const mentions = stems.map((stem) => Number(MENTIONS[page][stem]) || 1);
  return score + (stems.length && 3 * Math.log2(Math.min(...mentions)));
};
