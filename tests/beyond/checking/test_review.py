"""The review page: first as it is written, then in a browser. The rows are synthetic."""

import random
import re
from html.parser import HTMLParser

import pytest

from mr2text.beyond.checking.review import Reviewed, review_page

DISH = [("Dish", "Fig tart"), ("Price (£)", "22"), ("Vegan", "no"), ("Allergens", "nuts")]
MATCH = [
    (f"events[{n}].{key}", f"{key} {n}")
    for n in range(250)
    for key in ("minute", "type", "player.name", "team")
]
TAGS = "</script></noscript></title><img src=x.png><!-- &amp; $title {0} \"'"
SIZES = {"desk": {"width": 1280, "height": 720}, "phone": {"width": 360, "height": 640}}


def row(text, *spans, fields=DISH, missing=(), place="row 1", **more):
    """Each span is its words, its kind and its field."""
    unsupported = [
        {"start": (start := text.index(words)), "end": start + len(words), "text": words}
        | {"kind": kind, "field": field, "reason": f"why {words}"}
        for words, kind, field in spans
    ]
    verdict = {"text": text, "ok": not (spans or missing or "error" in more)}
    verdict |= {"missing": list(missing), "unsupported": unsupported, "coverage": 1, "support": 0.5}
    return Reviewed(place, verdict | more, fields)


def dish(kind, **more):
    spans = {
        "contradicted": [("£24", "contradicted", "Price (£)"), ("lovely", "opinion", None)],
        "unverifiable": [("warm", "unverifiable", None)],
        "opinion": [("lovely", "opinion", None)],
    }
    more |= {"error": {"error": "no record"}, "missing": {"missing": ["Vegan"]}}.get(kind, {})
    return row("A lovely fig tart, warm, for £24.", *spans.get(kind, []), **more)


class Written(HTMLParser):
    """A page's elements in order, each with the text that follows its opening tag."""

    def __init__(self, *rows, title="Menu"):
        super().__init__()
        self.elements, self.latest = [], {"text": ""}
        self.feed(review_page(rows, title).encode().decode())

    def handle_starttag(self, tag, attrs):
        self.latest = {"tag": tag, "text": "", "class": ""} | dict(attrs)
        self.elements.append(self.latest)

    def handle_endtag(self, tag):
        self.latest = {"text": ""}

    def handle_data(self, data):
        self.latest["text"] += data

    def all(self, tag, key="text"):
        return [each[key] for each in self.elements if each["tag"] == tag and key in each]


def test_the_worst_come_first_and_what_was_allowed_comes_after_what_failed():
    kinds = ["error", "contradicted", "unverifiable", "opinion", "missing"]
    twice = row("a b", ("a", "contradicted", None), ("b", "contradicted", None), place="twice")
    rows = [dish(kind, place=kind) for kind in kinds]
    rows[1:1] = [twice]
    rows += [dish("opinion", place="allowed", ok=True), dish("fine", place="fine")]
    page = Written(*reversed(rows))
    assert page.all("h2") == [each.place for each in rows]
    assert page.all("article", "class") == ["unjudged", *["fails"] * 5, "passes", "passes"]
    assert ["allowed" in note for note in page.all("small")] == [False] * 6 + [True, False]


def test_the_summary_and_the_filters_count_texts():
    kinds = ["contradicted"] * 3 + ["opinion", "error", "fine", "fine"]
    plain = re.sub("<[^>]*>", "", review_page([dish(kind) for kind in kinds], "Menu"))
    assert "4 failed2 passed1 not judged" in plain
    assert "Most often contradicted: Price (£) (3 texts)" in plain
    assert "All 7Not judged 1Contradicted 3Unverifiable 0Opinion 4Missing 0Fine 2" in plain


def test_no_rows_no_text_and_no_record_still_give_a_page():
    assert Written().all("h1") == ["Menu"]
    page = Written(row(None, fields=[], error="not an MR", coverage=None, id=0), row("", ok=False))
    assert page.all("article", "data-kinds") == ["error", ""]
    assert page.all("bdi") == ["0"]


@pytest.mark.parametrize("seed", range(20))
def test_each_span_marks_just_its_characters_however_they_overlap(seed):
    rng = random.Random(seed)
    text = "".join(rng.choices("ab <>&\n😀𝒳é\u0301\u200dש", k=30))
    ranges = [sorted(rng.choices(range(31), k=2)) for _ in range(5)]
    ranges.sort(key=lambda each: (each[0], -each[1]))
    spans = [
        {"start": a, "end": b, "text": text[a:b], "kind": "opinion", "field": None, "reason": ""}
        for a, b in ranges
    ]
    page = Written(row(text, unsupported=spans))
    pieces = list(zip(page.all("mark"), page.all("mark", "data-spans"), strict=True))
    for number, span in enumerate(spans, 1):
        assert "".join(piece for piece, over in pieces if str(number) in over) == span["text"]
    assert len(page.all("button", "data-span")) == 5


def test_a_name_means_all_the_fields_that_have_it_or_else_those_beneath_it():
    names = ["No", "No.2", "tag", "tag", "a[1].x", "a[1].y", "a[10].x"]
    asked = ["No", "tag", "a[1]", "a", "absent", None]
    spans = [(words, "contradicted", name) for words, name in zip("uvwxyz", asked, strict=True)]
    page = Written(row("uvwxyz", *spans, fields=[(name, "1") for name in names]))
    assert page.all("button", "data-lines") == ["0", "2 3", "4 5", "4 5 6", "", ""]


def test_missing_fields_are_marked_without_claiming_more_than_the_verdict():
    fields = [(name, "1") for name in "abbccd"]
    marks = Written(row("Text.", fields=fields, missing="abcc")).all("tr", "class")
    assert marks == ["missing", "missing some", "missing some", "missing", "missing", ""]


def test_characters_that_would_hide_or_reorder_others_show_their_numbers():
    text = "a\0\x1b\u202e\u2067\ud83d\tb"
    page = Written(row(f"{text} c", ("c", "opinion", None), fields=[(text, text)]), title=text)
    shown = "a⟨U+0000⟩⟨U+001B⟩⟨U+202E⟩⟨U+2067⟩⟨U+D83D⟩\tb"
    assert page.all("title") == page.all("th") == page.all("td") == [shown]
    assert page.all("mark") == ["c"]


def test_users_tags_add_no_element():
    def page(word):
        fields = [(word, word)] * 40
        spans = [(word, "contradicted", word)]
        said = {"fields": fields, "missing": [word], "place": word, "id": word, "error": word}
        return Written(*[row(word, *spans, **said)] * 2, title=word)

    assert [e["tag"] for e in page(TAGS).elements] == [e["tag"] for e in page("x").elements]
    assert {*page(TAGS).all("td"), *page(TAGS).all("mark"), *page(TAGS).all("h1")} == {TAGS}


@pytest.fixture
def opened(browser, tmp_path):
    """Opens rows' page. It must ask for no other file, and log no error or refusal."""
    pages, requests, complaints = [], [], []

    def open_page(rows, size="desk", **settings):
        path = tmp_path / "review.html"
        path.write_text(review_page(rows, "Menu"), "utf-8")
        page = browser.new_page(viewport=SIZES[size], has_touch=size == "phone", **settings)
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", complaints.append)
        page.on("pageerror", complaints.append)
        page.goto(path.as_uri())
        pages.append(page)
        return page

    yield open_page
    assert (requests, complaints) == ([page.url for page in pages], [])
    for page in pages:
        page.close()


def in_sight(locator):
    """Whether its middle is on the screen, and under nothing else."""
    return locator.evaluate(
        """element => {
            const { x, y, width, height } = element.getClientRects()[0];
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


def test_500_rows_are_filtered_by_kind(opened):
    counts = {"error": 5, "contradicted": 45, "unverifiable": 50, "opinion": 60, "missing": 140}
    counts["fine"] = 200
    page = opened([dish(kind) for kind, count in counts.items() for _ in range(count)])
    for kind, count in (counts | {"opinion": 105, "all": 500}).items():
        page.check(f"[value={kind}]")
        assert page.locator("article:visible").count() == count
        assert page.inner_text("label:has(:checked) b") == str(count)


def test_500_long_records_are_unfolded_only_near_the_screen(opened):
    span = ("Ode", "contradicted", "events[240].player.name")
    page = opened([row("😀 Ode scored.", span, fields=MATCH, place=f"row {n}") for n in range(500)])
    page.wait_for_selector("article:first-child table")
    page.locator("mark").last.click()
    field = page.locator("article:last-child tr[aria-current]")
    assert field.inner_text().split() == ["events[240].player.name", "player.name", "240"]
    assert in_sight(field)
    page.wait_for_selector("article:first-child table", state="detached")
    assert page.locator("table").count() < 10


@pytest.mark.parametrize(
    ("size", "how"), [("desk", "click"), ("desk", "Enter"), ("phone", "tap"), ("phone", "Space")]
)
def test_a_selected_span_shows_its_reason_and_its_field(opened, size, how):
    text = "😀𝒳 Ode scored. " + "The match went on. " * 150
    page = opened([row(text, ("Ode", "contradicted", "events[200].type"), fields=MATCH)], size)
    mark = page.locator("mark")
    assert mark.inner_text() == "Ode"
    assert page.is_hidden("#selected")
    getattr(mark, how)() if how.islower() else mark.press(how)
    assert page.inner_text("#selected .reason") == "why Ode"
    assert page.inner_text("tr[aria-current] td") == "type 200"
    assert in_sight(page.locator("tr[aria-current] td"))
    assert in_sight(page.locator("#selected .reason"))
    page.click("text=Back to text") if how.islower() else page.keyboard.press("Escape")
    assert page.is_hidden("#selected")
    assert page.locator("[aria-current]").count() == 0
    assert in_sight(page.locator("mark:focus"))


def test_one_finding_is_selected_at_a_time_from_the_text_or_the_list(opened):
    spans = [("only £24 each", "opinion", None), ("£24", "contradicted", "Price (£)")]
    page = opened([row("It is only £24 each.", *spans, missing=["Vegan"])])

    def selected():
        return page.locator(":is(mark, tr)[aria-current]").all_text_contents()

    page.click("mark >> text=£24")
    assert selected() == ["£24", "Price (£)22"]
    page.click(".findings .opinion button")
    assert selected() == ["only ", "£24", " each"]
    page.click(".findings .missing button")
    assert selected() == ["Veganno"]
    assert page.text_content("#selected div") == "MissingVegan"


def test_users_text_stays_text_and_fits_a_phone(opened):
    word = TAGS + "w" * 300
    said = {"fields": [(word, word)] * 40, "missing": [word], "place": word, "id": word}
    page = opened([row(word, (word, "contradicted", word), **said)] * 2, "phone")
    page.locator("mark").first.tap()
    assert page.text_content("#selected .reason") == f"why {word}"
    assert page.locator("article:first-child td").all_text_contents() == [word] * 40
    assert page.locator("img").count() == 0
    boxes = page.locator("html, article, .record, #selected div")
    assert boxes.evaluate_all("boxes => boxes.every(box => box.scrollWidth <= box.clientWidth)")


def test_a_viewer_without_scripts_has_the_reasons_the_records_and_the_filters(opened):
    page = opened([dish("contradicted", fields=MATCH), dish("fine")], java_script_enabled=False)
    page.check("[value=contradicted]")
    assert page.is_visible("text=why £24")
    assert page.locator("article:visible").count() == 1
    assert page.locator("article:visible tr").count() == len(MATCH)


def test_kinds_differ_by_more_than_colour_in_the_light_and_the_dark(opened):
    kinds = ["contradicted", "unverifiable", "opinion"]
    page = opened([row("a b c", *zip("abc", kinds, [None] * 3, strict=True), missing=["Vegan"])])

    def looks(selector, name, part=""):
        script = f"all => all.map(each => getComputedStyle(each, '{part}').{name})"
        return set(page.locator(selector).evaluate_all(script))

    assert len(looks("mark", "borderBottomStyle")) == 3
    assert len(looks("#filters .tag", "content", "::before")) == 6
    assert looks("tr.missing td", "content", "::after") == {'"missing"'}
    light = looks("body", "backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert looks("body", "backgroundColor") != light
