"""Tiled's two notations. XML is brought into the shape of the JSON, which has the same names."""

import base64
import json
import struct
import zlib
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.rules.model.scenario import Json
from sublang.tools.importers.refusals import XML_ENTITIES, Unimportable

_LAYER_TYPES = {"layer": "tilelayer", "group": "group", "objectgroup": "objectgroup"}
_TILE_ID = 0x0FFFFFFF  # The four bits above it flip and turn the tile.
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def parse_tiled(text: str) -> Json:
    """A Tiled map or tileset, from XML or JSON, in the shape of the JSON."""
    text = text.lstrip()
    try:
        return _from_xml(fromstring(text)) if text.startswith("<") else dict(json.loads(text))
    except DefusedXmlException:
        raise Unimportable(XML_ENTITIES) from None
    except ParseError as error:
        raise Unimportable(say("this is not well-formed XML"), line=error.position[0]) from None
    except json.JSONDecodeError as error:
        message = say("this is not valid JSON: {reason}", reason=error.msg.lower())
        raise Unimportable(message, line=error.lineno) from None


def _from_xml(element: Element) -> Json:
    found: Json = {**element.attrib, "type": _LAYER_TYPES.get(element.tag, element.tag)}
    found["layers"] = [_from_xml(child) for child in element if child.tag in _LAYER_TYPES]
    found["tilesets"] = [_from_xml(child) for child in element.findall("tileset")]
    found["tiles"] = [tile.attrib for tile in element.findall("tile")]
    found["objects"] = element.findall("object")
    if (data := element.find("data")) is not None:
        found |= {"encoding": data.get("encoding"), "compression": data.get("compression")}
        if chunks := data.findall("chunk"):
            found["chunks"] = [{**chunk.attrib, "data": _content(chunk, data)} for chunk in chunks]
        else:
            found["data"] = _content(data, data)
    return found


def _content(element: Element, data: Element) -> str | list[str]:
    if not data.get("encoding"):
        return [tile.get("gid", "0") for tile in element.findall("tile")]
    text = element.text or ""
    return text.replace(",", " ").split() if data.get("encoding") == "csv" else text


def is_on(value: object) -> bool:
    return value not in (False, "0", "false", None)


def tile_ids(layer: Json, data: str | list[Any], count: int) -> list[int]:
    """Exactly `count` global ids, without their flips; no more than that is ever unpacked."""
    name = quote(str(layer.get("name", "")))
    if isinstance(data, str):
        packed = base64.b64decode("".join(data.split()), validate=True)
        if (compression := layer.get("compression")) in ("zlib", "gzip"):
            unpacker = zlib.decompressobj(_ZLIB_OR_GZIP)
            packed = unpacker.decompress(packed, 4 * count + 1)
            if len(packed) == 4 * count and not unpacker.eof:
                raise zlib.error
        elif compression:
            message = say("the layer {name} is compressed with {method}", name=name)
            help = say("in Tiled's map properties, set Tile Layer Format to CSV, and save again")
            raise Unimportable(message.fill(method=quote(str(compression))), help)
        data = list(struct.unpack(f"<{count}I", packed)) if len(packed) == 4 * count else []
    if len(data) != count:
        message = say("the layer {name} does not hold the {n:,} tiles that it should", n=count)
        raise Unimportable(message.fill(name=name))
    ids = [int(gid) for gid in data]
    if min(ids, default=0) < 0:
        raise Unimportable(say("the layer {name} has a tile id below 0", name=name))
    return [gid & _TILE_ID for gid in ids]
