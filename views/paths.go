package views

import (
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"ctxpan/index/text"
	"ctxpan/themes"
)

// Path shows a path in at most width cells, with its folders muted. A long one loses its start.
func Path(t *themes.Theme, name themes.Style, path string, width int) Line {
	path = keepEnd(text.VisibleLine(path), width)
	at := strings.LastIndexByte(strings.TrimSuffix(path, "/"), '/') + 1
	return Line{{path[:at], t.Muted}, {path[at:], name}}
}

// Widest returns the cells that the longest of some texts takes.
func Widest(texts []string) (cells int) {
	for _, content := range texts {
		cells = max(cells, S(nil, content).width())
	}
	return cells
}

// ShortenPaths fits paths into width cells each, so that no two that differ look the same.
// A path loses its first folders, unless one of those is what tells it from another.
func ShortenPaths(paths []string, width int) []string {
	paths = slices.Clone(paths)
	short := make([]string, len(paths))
	for i := range paths {
		paths[i] = text.VisibleLine(paths[i])
		short[i] = keepEnd(paths[i], width)
	}
	for _, group := range lookAlikes(paths, short) {
		for _, i := range group {
			short[i] = keepDifference(paths, group, i, width)
		}
	}
	for _, group := range lookAlikes(paths, short) { // there is no room for what differs
		for _, i := range group {
			suffix := " #" + strconv.Itoa(slices.Index(slices.Sorted(slices.Values(paths)), paths[i])+1)
			short[i] = keepEnd(keepEnd(paths[i], width-len(suffix))+suffix, width)
		}
	}
	return short
}

// lookAlikes groups the positions of different paths that were shortened to the same text.
func lookAlikes(paths, short []string) (groups [][]int) {
	byText := map[string][]int{}
	for i, shown := range short {
		byText[shown] = append(byText[shown], i)
	}
	for _, group := range byText {
		if slices.ContainsFunc(group, func(i int) bool { return paths[i] != paths[group[0]] }) {
			groups = append(groups, group)
		}
	}
	return groups
}

// keepDifference shortens one path of a group to the folder that the fewest of the others have, and as much of its end as fits.
func keepDifference(paths []string, group []int, at, width int) string {
	parts := strings.Split(paths[at], "/")
	rarest, fewest := 0, len(group)+1
	for i, part := range parts[:len(parts)-1] {
		sharers := 0
		for _, other := range group {
			if strings.Contains("/"+paths[other], "/"+part+"/") {
				sharers++
			}
		}
		if sharers < fewest {
			rarest, fewest = i, sharers
		}
	}
	if len(parts) == 1 {
		return ansi.Truncate(paths[at], width, "…")
	}
	start := ansi.Truncate(parts[rarest], width/2, "…") + "/"
	if rarest > 0 {
		start = "…/" + start
	}
	room := width - ansi.StringWidth(start)
	if room < ansi.StringWidth("…/"+parts[len(parts)-1]) { // the file's name comes first
		return keepEnd(paths[at], width)
	}
	return start + keepEnd(strings.Join(parts[rarest+1:], "/"), room)
}

// keepEnd cuts the start off a path, at a slash if the file's name fits.
func keepEnd(path string, width int) string {
	excess := Span{Text: path}.width() - width
	switch {
	case excess <= 0:
		return path
	case width <= 0:
		return ""
	}
	end := ansi.TruncateLeft(path, excess+1, "")
	if ansi.StringWidth(end) >= width { // the cut fell within a wide character
		end = ansi.TruncateLeft(path, excess+2, "")
	}
	if slash := strings.IndexByte(strings.TrimSuffix(end, "/"), '/'); slash >= 0 {
		end = end[slash:]
	}
	return "…" + end
}
