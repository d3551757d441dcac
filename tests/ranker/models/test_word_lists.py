import pytest

from readladder.core.errors import BadInput
from readladder.ranker.models.features.word_lists import read_word_list


@pytest.mark.parametrize(
    "data",
    [
        "rank\tlemma\tcategories\n1\tgå\tC, D\n2\tår\tC\n3\tår\tH\n".encode(),
        "Min lista\r\n\r\nOrd;Kategori\r\nGå;c,d\r\n;\r\nÅr;C H\r\n".encode("cp1252"),
        'word,category\ngå,C,D\n"år","C, H"\n'.encode("utf-16"),
        "categories|lemma\nC D|ga\u030a\nH,C|a\u030ar".encode("utf-8-sig"),
    ],
)
def test_a_list_as_people_save_it(data, tmp_path):
    (tmp_path / "list").write_bytes(data)
    assert read_word_list(tmp_path / "list") == {"gå": "CD", "år": "CH"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("go\nyear\n", "no header"),
        ("lemma,categories\ngo,C\nyear,core\n", "line 3: 'core' is no category"),
        ("lemma,categories\ngo,S\n", "No word in"),
    ],
)
def test_a_list_that_cannot_be_used(text, cause, tmp_path):
    (tmp_path / "list").write_text(text)
    with pytest.raises(BadInput, match=cause):
        read_word_list(tmp_path / "list")


def test_swevoc_has_the_entries_of_figure_4_1(data):
    listed = read_word_list(data / "swedish" / "swevoc.tsv")
    assert len(listed) > 6000
    assert {"C", "D"} <= set(listed["gå"])
