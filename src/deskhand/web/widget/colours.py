"""Keeps text readable on whatever colour a business chooses."""

# Where white and black contrast equally with a colour, by WCAG 2. Both then pass its 4.5 to 1.
_EVEN_LUMINANCE = 0.179


def legible_on(colour: str) -> str:
    shares = (channel / 255 for channel in bytes.fromhex(colour.removeprefix("#")))
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares
    )
    return "#000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > _EVEN_LUMINANCE else "#fff"
