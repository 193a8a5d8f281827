"""The OpenAPI document as a page, rendered here because the usual viewers load from other hosts."""

import re
from typing import Any

from fastapi import APIRouter, Request, Response
from markupsafe import Markup, escape

from saidonce.language import packs
from saidonce.service.context import TheService
from saidonce.service.desk.pages import page

_LIMITS = {"pattern": "matches", "maxLength": "longest", "minimum": "least", "maximum": "most"}

router = APIRouter()


@router.get("/docs")
def api_docs(request: Request, service: TheService) -> Response:
    document = request.app.openapi()
    operations = [
        {"method": method.upper(), "path": path, **operation}
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]
    return page(
        request,
        "api_docs.html",
        locale=packs.ENGLISH,
        info=document["info"],
        operations=operations,
        schemas=document["components"]["schemas"],
        url=service.settings.public_url,
        type_of=_type_of,
        prose=_prose,
    )


def _type_of(schema: dict[str, Any]) -> Markup:
    """A JSON schema in a few words, with a link to each named one."""
    if "$ref" in schema:
        return Markup('<a href="#schema-{0}">{0}</a>').format(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return Markup(" or ").join(dict.fromkeys(map(_type_of, schema["anyOf"])))
    if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return Markup(" | ").join(Markup("<code>{}</code>").format(value) for value in values)
    if schema.get("type") == "array":
        return Markup("list of {}").format(_type_of(schema.get("items", {})))
    limits = [
        Markup(", {} <code>{}</code>").format(say, schema[key])
        for key, say in _LIMITS.items()
        if key in schema
    ]
    return escape(schema.get("format") or schema.get("type", "anything")) + Markup().join(limits)


def _prose(text: str) -> Markup:
    """Descriptions are docstrings, whose only markup is backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))
