"""Checking every answer that a test gets against the committed OpenAPI document."""

import json
import re
from functools import cache

from jsonschema_rs import Draft202012Validator

from tests.support.site import ROOT

DOCUMENT = ROOT / "docs" / "openapi.json"


@cache
def document():
    return json.loads(DOCUMENT.read_text())


def check_answer(method, path, response):
    template = template_of(path.partition("?")[0].removesuffix("/"))
    if method.lower() not in document()["paths"].get(template, {}):
        return
    documented = document()["paths"][template][method.lower()]["responses"]
    status = str(response.status_code)
    assert status in documented, f"{method} {template} does not document {status}"
    if "content" not in documented[status]:
        assert not response.content
        return
    media_type = response.headers["Content-Type"].partition(";")[0]
    assert media_type in documented[status]["content"]
    if media_type.endswith(("/json", "+json")):
        schema = documented[status]["content"][media_type]["schema"]
        _validator(json.dumps(schema)).validate(response.json())
    if media_type == "application/problem+json":
        assert response.json()["code"] in documented[status]["content"][media_type]["examples"]


def check_shape(name, value):
    _validator(json.dumps({"$ref": f"#/components/schemas/{name}"})).validate(value)


def template_of(path):
    return next((name for name, pattern in _patterns().items() if pattern.fullmatch(path)), None)


@cache
def _patterns():
    return {each: re.compile(re.sub(r"\{\w+\}", "[^/]+", each)) for each in document()["paths"]}


@cache
def _validator(schema):
    """By the schema's text, since many answers share one and building it is slow."""
    return Draft202012Validator({**json.loads(schema), "components": _closed_components()})


@cache
def _closed_components():
    """Clients must allow for new fields. We must not send one that is undocumented."""
    schemas = document()["components"]["schemas"]
    return {
        "schemas": {
            name: schema | {"additionalProperties": False} if "properties" in schema else schema
            for name, schema in schemas.items()
        }
    }
