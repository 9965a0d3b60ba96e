package main

import (
	"fmt"
	"html"
	"image/color"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/cellbuf"
)

const (
	cellWidth, cellHeight, margin = 8, 17, 10
	background, foreground        = "#16181d", "#d4d8e0"
)

// frame is one screen, with the keys that led to it.
type frame struct {
	screen  string // with its escape sequences
	caption string
	shown   time.Duration
}

// animate draws frames as one SVG that plays them in a loop. A row that recurs is written once.
func animate(frames []frame) string {
	var rowDefs, film, keyframes strings.Builder
	ids := map[string]int{}
	var total, start time.Duration
	for _, f := range frames {
		total += f.shown
	}
	width, height := columns*cellWidth+2*margin, (rows+2)*cellHeight+2*margin
	for number, f := range frames {
		screen := cellbuf.NewBuffer(columns, rows+2)
		cellbuf.SetContent(screen, strings.TrimSuffix(f.screen, "\n")+"\x1b[m\n\n \x1b[1m"+f.caption)
		fmt.Fprintf(&film, `<g transform="translate(%d %d)">`, number*width+margin, margin)
		for y := range screen.Height() {
			row := drawRow(screen.Line(y))
			if ids[row] == 0 {
				ids[row] = len(ids) + 1
				fmt.Fprintf(&rowDefs, "<g id=\"r%d\">%s</g>\n", ids[row], row)
			}
			fmt.Fprintf(&film, `<use href="#r%d" y="%d"/>`, ids[row], y*cellHeight)
		}
		film.WriteString("</g>\n")
		fmt.Fprintf(&keyframes, "%.2f%%{transform:translateX(%dpx)}", 100*float64(start)/float64(total), -number*width)
		start += f.shown
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" xml:space="preserve">
<style>text{font:13.3px ui-monospace,Menlo,Consolas,"DejaVu Sans Mono",monospace;white-space:pre}.b{font-weight:bold}
#film{animation:play %.1fs step-end infinite}@keyframes play{%s}</style>
<rect width="100%%" height="100%%" rx="6" fill="%s"/>
<defs>
%s</defs>
<g id="film">
%s</g>
</svg>
`, width, height, total.Seconds(), &keyframes, background, &rowDefs, &film)
}

// drawRow draws each run of cells in one style at its exact width, whatever font the reader has.
func drawRow(line cellbuf.Line) string {
	var out strings.Builder
	for start, end := 0, 0; start < line.Len(); start = end {
		style, content := line.At(start).Style, ""
		for ; end < line.Len() && line.At(end).Style.Equal(&style); end++ {
			content += line.At(end).String()
		}
		fill, behind := hex(style.Fg, foreground), hex(style.Bg, background)
		if style.Attrs&cellbuf.ReverseAttr != 0 {
			fill, behind = behind, fill
		}
		if behind != background {
			fmt.Fprintf(&out, `<rect x="%d" width="%d" height="%d" fill="%s"/>`, start*cellWidth, (end-start)*cellWidth, cellHeight, behind)
		}
		class := ""
		if style.Attrs&cellbuf.BoldAttr != 0 {
			class = ` class="b"`
		}
		if words := strings.TrimSpace(content); words != "" {
			x := start + strings.Index(content, words)
			fmt.Fprintf(&out, `<text x="%d" y="13" textLength="%d" fill="%s"%s>%s</text>`, x*cellWidth, ansi.StringWidth(words)*cellWidth, fill, class, html.EscapeString(words))
		}
	}
	return out.String()
}

func hex(c color.Color, otherwise string) string {
	if c == nil {
		return otherwise
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
