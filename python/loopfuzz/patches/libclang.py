"""Asks libclang where a header declares what.

The library comes with the compiler. Debian's Python bindings for it would remove those of any other
version of clang, so this binds the few functions that it needs.
"""

import ctypes
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from ctypes import c_char_p, c_int, c_uint, c_ulong, c_void_p
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from loopfuzz.builds.mlir import REFERENCE_VERSION

# From clang-c/Index.h, whose values are stable.
_STRUCT, _CLASS, _FUNCTION, _METHOD, _NAMESPACE = 2, 4, 8, 21, 22
_FUNCTION_TEMPLATE, _CLASS_TEMPLATE, _PARTIAL_SPECIALIZATION = 30, 31, 32
_SCOPES = _STRUCT, _CLASS, _NAMESPACE, _CLASS_TEMPLATE, _PARTIAL_SPECIALIZATION
_PARSE_AS_HEADER, _KEEP_GOING = 0x2, 0x200
_VISIT_NEXT_SIBLING = 1


class _Cursor(ctypes.Structure):
    _fields_ = [("kind", c_int), ("xdata", c_int), ("data", c_void_p * 3)]


class _Location(ctypes.Structure):
    _fields_ = [("data", c_void_p * 2), ("int_data", c_uint)]


class _Range(ctypes.Structure):
    _fields_ = [("data", c_void_p * 2), ("begin", c_uint), ("end", c_uint)]


class _UnsavedFile(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("contents", c_char_p), ("length", c_ulong)]


_Visitor = ctypes.CFUNCTYPE(c_int, _Cursor, _Cursor, c_void_p)


@dataclass(frozen=True)
class Declaration:
    """Positions count the header's bytes."""

    # The number of the enclosing class or namespace.
    scope: int
    start: int
    name_start: int
    end: int
    # Neither virtual, nor a constructor, a destructor or a conversion.
    is_ordinary_function: bool
    is_forward_declaration: bool


@cache
def _library() -> ctypes.CDLL:
    clang = ctypes.CDLL(f"libclang-{REFERENCE_VERSION}.so.1")
    results: dict[str, Any] = {
        "createIndex": c_void_p, "parseTranslationUnit": c_void_p, "getCursorExtent": _Range,
        "getTranslationUnitCursor": _Cursor, "getCursorLocation": _Location,
        "getRangeStart": _Location, "getRangeEnd": _Location}
    for name, result in results.items():
        getattr(clang, f"clang_{name}").restype = result
    return clang


def _offset(location: _Location) -> int:
    offset = c_uint()
    _library().clang_getExpansionLocation(location, None, None, None, ctypes.byref(offset))
    return offset.value


def _children_in_header(parent: _Cursor) -> list[_Cursor]:
    clang, children = _library(), []

    def visit(child: _Cursor, *_: object) -> int:
        if clang.clang_Location_isFromMainFile(clang.clang_getCursorLocation(child)):
            children.append(child)
        return _VISIT_NEXT_SIBLING

    clang.clang_visitChildren(parent, _Visitor(visit), None)
    return children


def _walk(unit: _Cursor) -> Iterator[Declaration]:
    clang, scopes = _library(), [unit]
    for number, scope in enumerate(scopes):
        for cursor in _children_in_header(scope):
            kind, extent = cursor.kind, clang.clang_getCursorExtent(cursor)
            if kind == _FUNCTION_TEMPLATE:
                kind = clang.clang_getTemplateCursorKind(cursor)
            is_forward = kind in (_STRUCT, _CLASS) and not clang.clang_isCursorDefinition(cursor)
            if kind in _SCOPES and not is_forward:
                scopes.append(cursor)
            yield Declaration(
                number, _offset(clang.clang_getRangeStart(extent)),
                _offset(clang.clang_getCursorLocation(cursor)),
                _offset(clang.clang_getRangeEnd(extent)),
                kind in (_FUNCTION, _METHOD) and not clang.clang_CXXMethod_isVirtual(cursor),
                is_forward)


def _parse(header: Path, text: bytes, flags: Sequence[str]) -> list[Declaration]:
    clang, name = _library(), os.fsencode(header)
    words = [os.fsencode(word) for word in ("-xc++-header", "-ferror-limit=0", *flags)]
    index = c_void_p(clang.clang_createIndex(0, 0))
    unit = c_void_p(clang.clang_parseTranslationUnit(
        index, name, (c_char_p * len(words))(*words), len(words),
        ctypes.byref(_UnsavedFile(name, text, len(text))), 1, _PARSE_AS_HEADER | _KEEP_GOING))
    return list(_walk(clang.clang_getTranslationUnitCursor(unit))) if unit else []


def list_declarations(header: Path, text: bytes, flags: Sequence[str]) -> list[Declaration]:
    """Those at the level of namespaces and classes, if `header` held `text`.

    What the compiler cannot read, or the preprocessor skips, is missing.
    """
    # The library takes hundreds of megabytes and installs signal handlers. Both end with the child.
    with ProcessPoolExecutor(1) as child:
        return child.submit(_parse, header, text, flags).result()
