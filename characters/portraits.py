"""Portraits are kept in the database, so every picture is made small and plain first."""

import io
import warnings

from PIL import Image, ImageOps

from rules.errors import Refusal

CONTENT_TYPE = "image/webp"
SIDE = 384
MAX_BYTES = 20 * 1024 * 1024
MAX_PIXELS = 25_000_000
MAX_JPEG_PIXELS = 64_000_000  # a phone's largest photo, which is decoded at an eighth of its size

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_MAX_SHRUNK_BYTES = 300_000

# Pillow warns of a size that is refused below anyway, with a message for the user.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


class HugeImage(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "The picture is too large: the limit is 20 MB and 25 megapixels (64 for a JPEG). "
            "Use a smaller copy of it."
        )


def shrink(data: bytes) -> bytes:
    """An upright WebP of at most SIDE pixels a side, with nothing in it but the picture."""
    if len(data) > MAX_BYTES:
        raise HugeImage
    try:
        picture = _thumbnail(data)
    except HugeImage:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise HugeImage from None
    except Exception:  # Pillow's decoders report damage with a dozen unrelated exceptions
        raise Refusal(
            "The picture is damaged, or is not a JPEG, PNG, WebP, GIF or BMP. "
            "Save it as one of those and try again."
        ) from None
    out = io.BytesIO()
    picture.save(out, "WEBP", quality=80)
    return out.getvalue()


def is_shrunk(data: bytes) -> bool:
    """Whether this is already what `shrink` makes. Encoding it again would only blur it."""
    if len(data) > _MAX_SHRUNK_BYTES or int.from_bytes(data[4:8], "little") != len(data) - 8:
        return False
    chunks, at = [], 12
    while at < len(data):
        chunks.append(data[at : at + 4])
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        at += 8 + size + size % 2
    if chunks not in ([b"VP8 "], [b"VP8X", b"ALPH", b"VP8 "]):
        return False
    try:
        with Image.open(io.BytesIO(data), formats=["WEBP"]) as image:
            return max(image.size) <= SIDE and image.load() is not None
    except (OSError, Image.DecompressionBombError):
        return False


def _thumbnail(data: bytes) -> Image.Image:
    with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
        # So far only the header has been read.
        limit = MAX_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MAX_PIXELS
        if image.width * image.height > limit:
            raise HugeImage
        image.draft("RGB", (SIDE, SIDE))
        picture = _in_colour(image)
    picture.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    ImageOps.exif_transpose(picture, in_place=True)
    picture.info.clear()
    return picture


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # converted directly, 16-bit grey comes out white
        image = image.point(lambda shade: shade / 256)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")
