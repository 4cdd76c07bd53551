"""Solutions for notebook 3."""

from collections import Counter

from exercises import check

# 3.1
answer = {"Irish", "8-course"}
check("3.1", answer)


# 3.2
def hide_all(values, text):
    for slot in sorted(values, key=lambda slot: -len(values[slot])):
        text = text.replace(values[slot], f"slot_{slot}")
    return text


check("3.2", hide_all)


# 3.3
def usual_spelling(word, sentences):
    later = (token for tokens in sentences for token in tokens[1:])
    return Counter(t for t in later if t.lower() == word.lower()).most_common(1)[0][0]


check("3.3", usual_spelling)
