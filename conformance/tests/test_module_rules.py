"""What `check` holds a module to, beyond what the golden files show."""

import io

import pytest

import ptref
from ptconform.writer_rules import module_rules


def breaches(attributes, old, new):
    file = io.BytesIO()
    ptref.save(ptref.ScriptObject(attributes), file)
    module = ptref.load(io.BytesIO(file.getvalue()))
    module.sources = {name: text.replace(old, new) for name, text in module.sources.items()}
    with ptref.ArchiveReader(io.BytesIO(file.getvalue())) as archive:
        return [each.detail for each in module_rules.of_archive(archive, module)]


@pytest.mark.parametrize("kind", ["Future[int]", "Await[int]", "RRef[int]", "Generator", "Stream"])
def test_rare_types_of_torchscript_are_types(kind):
    assert breaches({"a": None}, "NoneType", f"Optional[{kind}]") == []


def test_a_backends_bytes_in_a_string_hide_no_breach():
    assert breaches({"model": "\udcff", "a": 1}, "a : int", "a : str") == ["it is no 'str'"]
