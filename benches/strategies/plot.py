"""Draws time against size, as SVG."""

COLOURS = ["#0969da", "#bc4c00"]
LEFT, TOP, WIDTH, HEIGHT = 70, 20, 500, 260


def curves(series):
    """`series` maps a name to its points: a label, and shares of the size and of the gain."""
    low = min(0, *(gain for points in series.values() for _, _, gain in points))
    high = max(1, *(gain for points in series.values() for _, _, gain in points))
    x = lambda share: round(LEFT + WIDTH * share)
    y = lambda share: round(TOP + HEIGHT * (high - share) / (high - low))
    text = lambda at_x, at_y, words, more="": f'<text x="{at_x}" y="{at_y}" {more}>{words}</text>'
    parts = ['<rect width="620" height="330" fill="#fff"/>']
    for share in (0, 0.25, 0.5, 0.75, 1):
        parts.append(f'<path d="M{x(0)} {y(share)}H{x(1)}M{x(share)} {y(low)}V{y(high)}" stroke="#ddd"/>')
        parts.append(text(x(0) - 8, y(share) + 4, f"{share:.0%}", 'text-anchor="end"'))
        parts.append(text(x(share), y(low) + 18, f"{share:.0%}", 'text-anchor="middle"'))
    parts.append(text(x(0.5), y(low) + 40, "Share of the size that inlining adds", 'text-anchor="middle"'))
    turned = 'text-anchor="middle" transform="rotate(-90)"'
    parts.append(text(-y(0.5), 18, "Share of the time that inlining saves", turned))
    for place, ((name, points), colour) in enumerate(zip(series.items(), COLOURS)):
        line = " ".join(f"{x(size)},{y(gain)}" for _, size, gain in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        for label, size, gain in points:
            dot = f'<circle cx="{x(size)}" cy="{y(gain)}" r="3.5" fill="{colour}">'
            parts.append(f"{dot}<title>{name}, budget {label}</title></circle>")
        parts.append(text(x(0.85), y(0.2) + 18 * place, name, f'fill="{colour}"'))
    head = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 620 330" width="620" font-family="sans-serif" font-size="13">'
    return "\n".join([head, *parts, "</svg>\n"])
