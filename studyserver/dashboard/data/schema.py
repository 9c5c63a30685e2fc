"""The data API's OpenAPI schema. Each table has a path of its own in it, with the types of its columns."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django.urls import URLPattern, path, reverse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from domains.material import Json
from studyserver.dashboard.data import api
from studyserver.dashboard.data.downloads import TYPES
from studyserver.exports import codebook
from studyserver.exports.columns import Column
from studyserver.exports.downloads import DOWNLOADS
from studyserver.exports.tables import TABLES
from studyserver.participants.models import KINDS
from studyserver.studies.models import State

STRING = {"type": "string"}
REFUSALS = {
    400: "A parameter is not valid.",
    401: "The token is missing, revoked, or belongs to an inactive account.",
    403: "The token's user is only a coder in this study.",
    404: "There is no such study, or the token's user has no role in it.",
    429: "There are too many requests or exports just now. Wait as long as Retry-After says.",
}


class NamedByClass(AutoSchema):
    def get_operation_id(self) -> str:
        return f"get_{type(self.view).__name__}"


@cache
def openapi() -> Json:
    files = {(200, kind.partition(";")[0]): OpenApiTypes.BINARY for kind in TYPES.values()}
    name = OpenApiParameter("name", str, OpenApiParameter.PATH, enum=list(DOWNLOADS))
    patterns = [
        _endpoint(api.Studies, "studies", "The studies that the token can read.", {200: _listing("study")}),
        _endpoint(api.OneStudy, "study", "One study.", {200: _reference("study")}, "SLUG"),
        _endpoint(
            api.Codebook, "codebook", "The codebook.", {200: _listing("codebook")}, "SLUG", parameters=[api.Whose]
        ),
        _endpoint(
            api.File, "file", "A whole file, from one snapshot.", files, "SLUG", "NAME", parameters=[name, api.Whose]
        ),
    ]
    for table in TABLES.values():
        page = _listing(table.name, next={"type": ["string", "null"], "format": "uri"})
        about = f"{table.description} Its key is: {', '.join(table.key)}."
        patterns.append(
            _endpoint(api.Rows, table.name, about, {200: page}, "SLUG", table.name, parameters=[api.Paging])
        )
    schema: Json = SchemaGenerator(patterns=patterns).get_schema(public=True)  # type: ignore[no-untyped-call]
    schema["components"]["schemas"] = {
        "study": _object(
            id=STRING,
            title=STRING,
            state=STRING | {"enum": State.values},
            versions={"type": "array", "items": STRING},
            participants=_object(**dict.fromkeys(KINDS, {"type": "integer"})),  # noqa: RUF024
            tables=_object(**dict.fromkeys(TABLES, STRING | {"format": "uri"})),
        ),
        "codebook": _row(codebook.COLUMNS),
        **{table.name: _row(table.columns, table.key) for table in TABLES.values()},
    }
    return schema


def _endpoint(
    view: type[api.Endpoint], name: str, about: str, responses: dict[Any, Any], *where: str, **more: Any
) -> URLPattern:
    """A stand-in for the view. Describing the view itself would import drf-spectacular at every start."""
    refusals = {
        status: OpenApiResponse(description=why) for status, why in REFUSALS.items() if where or status in (401, 429)
    }
    describe = extend_schema(description=about, responses=responses | refusals, tags=["data"], **more)
    stand_in: type[api.Endpoint] = describe(type(name, (view,), {"schema": NamedByClass()}))
    route = reverse(f"data_{view.__name__.lower()}", args=where).removeprefix("/")
    return path(route.replace("SLUG", "<slug:slug>").replace("NAME", "<str:name>"), stand_in.as_view())


def _row(columns: Iterable[Column], key: tuple[str, ...] = ()) -> Json:
    return _object(**{column.name: _cell(column, column.name not in key) for column in columns})


def _cell(column: Column, may_be_missing: bool) -> Json:
    kind = "string" if column.type in ("label", "text", "time") else column.type
    description = column.description + f" Unit: {column.unit}." * bool(column.unit)
    cell: Json = {"type": [kind, "null"] if may_be_missing else kind, "description": description}
    if column.type == "time":
        cell["format"] = "date-time"
    if column.levels:
        cell["enum"] = [*column.levels, *[None] * may_be_missing]
    if column.span:
        cell["minimum"], cell["maximum"] = column.span
    return cell


def _listing(component: str, **more: Json) -> Json:
    return _object(**more, results={"type": "array", "items": _reference(component)})


def _reference(component: str) -> Json:
    return {"$ref": f"#/components/schemas/{component}"}


def _object(**properties: Any) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}
