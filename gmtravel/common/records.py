"""Typed records made from text, with pydantic's complaints put in the referee's words."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, Self, TypeVar, cast

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    StringConstraints,
    TypeAdapter,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError, core_schema

from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.names import slug, suggestion
from gmtravel.common.yaml_files import Document

T = TypeVar("T")

_MOST_REPORTED = 30
_KINDS = {
    "int": "should be a whole number",
    "float": "should be a number",
    "finite": "should be a number",
    "bool": "should be yes or no",
    "string": "should be plain text (put quotes around any brackets or braces)",
    "tuple": "should be a list",
    "list": "should be a list",
    "dict": "should be keys with values",
    "model": "should be keys with values",
}


class WrittenRecord(BaseModel):
    """A record that a referee writes. Keys may use any case, and hyphens or underscores."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, protected_namespaces=()
    )

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        # A key with nothing after it counts as absent. An unknown key is still a mistake.
        tidy = {field_name(key): value for key, value in data.items()}
        return {
            key: value for key, value in tidy.items() if value != "" or key not in cls.known_keys()
        }

    @classmethod
    @cache
    def known_keys(cls) -> frozenset[str]:
        return frozenset(field.alias or name for name, field in cls.model_fields.items())

    @classmethod
    @cache
    def field_types(cls) -> dict[str, Any]:
        """Each field's type with its constraints, so that one value can be checked alone."""
        return {name: field.rebuild_annotation() for name, field in cls.model_fields.items()}

    def with_values(self, values: Mapping[str, object]) -> Self:
        """A copy with some fields changed."""
        return self.model_copy(update=values) if values else self


def field_name(key: str) -> str:
    return slug(key).replace("-", "_")


def _as_keyword(value: object) -> object:
    return slug(value) if isinstance(value, str) else value


def _as_items(value: object) -> object:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return [value] if isinstance(value, int | float) else value


# `Annotated[Literal["a-b"], AnyCase]` also takes `A B`.
AnyCase = BeforeValidator(_as_keyword)
# `Annotated[tuple[int, ...], Commas]` also takes `3,4` and `3`.
Commas = BeforeValidator(_as_items)

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Keyword = Annotated[str, AnyCase]
Whole = Annotated[int, Field(ge=-limits.MAGNITUDE, le=limits.MAGNITUDE)]
Count = Annotated[int, Field(ge=0, le=limits.MAGNITUDE)]
Counting = Annotated[int, Field(ge=1, le=limits.MAGNITUDE)]
Number = Annotated[float, Field(ge=-limits.MAGNITUDE, le=limits.MAGNITUDE, allow_inf_nan=False)]
Amount = Annotated[float, Field(ge=0, le=limits.MAGNITUDE, allow_inf_nan=False)]
Positive = Annotated[
    float, Field(ge=1 / limits.MAGNITUDE, le=limits.MAGNITUDE, allow_inf_nan=False)
]


def short_for(key: str) -> BeforeValidator:
    """Annotates a record that may be written as its chief value alone."""
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str) else value)


def made_by(make: Callable[[Any], object]) -> GetPydanticSchema:
    """Annotates a type that is made from what was written, and that pydantic need not look into."""
    return GetPydanticSchema(lambda *_: core_schema.no_info_plain_validator_function(make))


def from_text(parse: Callable[[str], object]) -> GetPydanticSchema:
    """Annotates a type that is parsed from text: `Annotated[Distance, from_text(parse)]`."""

    def parsed(value: object) -> object:
        if not isinstance(value, str):
            raise PydanticCustomError("string_type", "")
        return parse(value)

    return made_by(parsed)


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def read(kind: type[T], document: Document) -> T:
    """Read a document as a record, or report every mistake with its file and line."""
    return cast(T, read_as(kind, document))


def read_as(kind: Any, document: Document, name: str = "") -> Any:
    """As `read`, for any type. `name` is what a message calls the document as a whole."""
    try:
        return adapter(kind).validate_python(document.data)
    except ValidationError as error:
        details = error.errors(include_url=False)
    reasons = [
        f"{document.where(*detail['loc'])}: {complaint}".removeprefix(": ")
        for detail in details[:_MOST_REPORTED]
        for complaint in _complaints(detail, kind, name)
    ]
    if len(details) > _MOST_REPORTED:
        reasons.append(f"{document.source}: and {len(details) - _MOST_REPORTED:,} more mistakes.")
    raise BadInput(*dict.fromkeys(reasons))


def _complaints(detail: ErrorDetails, kind: object, name: str) -> list[str]:
    keys = [step for step in detail["loc"] if isinstance(step, str) and "[" not in step]
    key = keys[-1] if keys else name
    given = detail["input"]
    context = detail.get("ctx", {})
    match detail["type"]:
        case "extra_forbidden" if given == "":
            return [f"unknown key '{key}'. Put quotes around any text that has a comma in it."]
        case "extra_forbidden":
            return [f"unknown key '{key}'.{suggestion(key, _keys_beside(detail, kind))}"]
        case "missing":
            return [f"'{key}' is missing."]
        case "value_error":
            reasons = getattr(context["error"], "reasons", [str(context["error"])])
            return [f"{key}: {reason}" if key else reason for reason in reasons]
        case "literal_error":
            words = re.findall(r"'([^']*)'", context["expected"]) or [context["expected"]]
            return [f"{key or 'it'} cannot be '{given}'.{suggestion(str(given), words)}"]
        case "string_too_short" | "string_too_long":
            return [f"{key or 'it'} should be from 1 to 200 characters long."]
    should = _KINDS.get(detail["type"].partition("_")[0]) or _bound(detail["type"], context)
    should = should or re.sub(r"^\w+ (?=should)", "", detail["msg"])
    found = f", not '{given[:60]}'" if isinstance(given, str) else ""
    return [f"{key or 'it'} {should}{found}."]


def _bound(problem: str, context: dict[str, Any]) -> str:
    if problem == "greater_than_equal":
        least = context["ge"]
        return "should be above 0" if 0 < least < 1e-9 else f"should be at least {least:,g}"
    return f"should be at most {context['le']:,.16g}" if problem == "less_than_equal" else ""


def _keys_beside(detail: ErrorDetails, kind: object) -> list[str]:
    """The keys of the record in which an unknown one was found."""
    record = _record_within(kind)
    for step in detail["loc"][:-1]:
        if record and step in record.model_fields:
            record = _record_within(record.model_fields[str(step)].annotation)
    return list(record.model_fields) if record else []


def _record_within(kind: object) -> type[BaseModel] | None:
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return kind
    return next(filter(None, map(_record_within, getattr(kind, "__args__", ()))), None)
