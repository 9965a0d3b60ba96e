package pack

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/tokens"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

// The fewest tokens that a line of a list can have.
const minLineTokens = 4

// fits reports whether lines take at most room tokens, and counts no further than it must.
func fits(counter tokens.Counter, lines []string, room int) bool {
	for _, line := range lines {
		room -= counter.Count(line + "\n")
		if room < 0 {
			return false
		}
	}
	return true
}

// summaries gives each file a line or, if those take more than room tokens, each folder.
func summaries(counter tokens.Counter, files []index.File, room int) []string {
	if len(files)*minLineTokens <= room {
		lines := make([]string, len(files))
		for i, file := range files {
			lines[i] = fmt.Sprintf("%s (%s)", text.VisibleLine(file.Path), size(file.Size))
		}
		if fits(counter, lines, room) {
			return lines
		}
	}
	return rollUp(counter, files, room)
}

// folderMap names the files of each folder or, if that takes more than room tokens, counts them.
func folderMap(counter tokens.Counter, files []index.File, room int) []string {
	names := map[string][]string{}
	for _, file := range files {
		dir, name := path.Split(text.VisibleLine(file.Path))
		names[dir] = append(names[dir], name)
	}
	var lines []string
	for _, dir := range slices.Sorted(maps.Keys(names)) {
		lines = append(lines, cmp.Or(dir, "./")+": "+strings.Join(names[dir], ", "))
	}
	if fits(counter, lines, room) {
		return lines
	}
	return rollUp(counter, files, room)
}

func size(bytes int64) string {
	if bytes < 1000 {
		return fmt.Sprintf("%d B", bytes)
	}
	return fmt.Sprintf("%d kB", (bytes+500)/1000)
}

// folder is a line of a rolled-up list.
type folder struct {
	dir    string // with a closing slash, or empty at the root
	files  []index.File
	direct bool // it stands only for the files directly in dir
}

func (f folder) String() string {
	name := cmp.Or(f.dir, "./")
	if f.direct {
		name += "*"
	}
	if len(f.files) == 1 {
		return text.VisibleLine(f.files[0].Path)
	}
	return fmt.Sprintf("%s (%s)", text.VisibleLine(name), text.Plural(len(f.files), "file"))
}

// weight ranks folders for being shown in detail. A source file counts ten times as much as another.
func (f folder) weight() (weight int) {
	for _, file := range f.files {
		weight++
		if file.Kind == kind.Source && file.Skip == "" {
			weight += 9
		}
	}
	return weight
}

func (f folder) parts() []folder {
	own := folder{dir: f.dir, direct: true}
	var parts []folder
	for _, file := range f.files {
		name, _, isDeeper := strings.Cut(file.Path[len(f.dir):], "/")
		switch dir, last := f.dir+name+"/", len(parts)-1; {
		case !isDeeper:
			own.files = append(own.files, file)
		case last >= 0 && parts[last].dir == dir:
			parts[last].files = append(parts[last].files, file)
		default:
			parts = append(parts, folder{dir: dir, files: []index.File{file}})
		}
	}
	if own.files != nil {
		own.direct = parts != nil
		parts = append(parts, own)
	}
	return parts
}

// rollUp counts files by folder, and splits the heaviest folders for as long as room tokens allow.
func rollUp(counter tokens.Counter, files []index.File, room int) []string {
	type candidate struct {
		folder
		weight int
	}
	cost := func(f folder) int { return counter.Count(f.String() + "\n") }
	var lines []string
	open := []candidate{{folder: folder{files: files}}}
	room -= cost(open[0].folder)
	for len(open) > 0 && len(files) > 0 {
		next := open[len(open)-1].folder
		open = open[:len(open)-1]
		parts, extra := next.parts(), -cost(next)
		for _, part := range parts[:min(len(parts), max(room, 0)+minLineTokens)] {
			extra += cost(part)
		}
		if next.direct || parts[0].dir == next.dir || extra > room {
			lines = append(lines, next.String())
			continue
		}
		room -= extra
		for _, part := range parts {
			open = append(open, candidate{part, part.weight()})
		}
		slices.SortStableFunc(open, func(a, b candidate) int { return a.weight - b.weight })
	}
	if len(lines) == 1 {
		return heaviestParts(folder{files: files}, room+counter.Count(lines[0]), cost)
	}
	slices.Sort(lines)
	return lines
}

// heaviestParts lists as many of a folder's parts as room tokens allow, where not all fit.
func heaviestParts(whole folder, room int, cost func(folder) int) (lines []string) {
	parts, rest := whole.parts(), len(whole.files)
	slices.SortStableFunc(parts, func(a, b folder) int { return b.weight() - a.weight() })
	room -= cost(whole) // about that of the last line
	for _, part := range parts {
		room -= cost(part)
		if room < 0 {
			break
		}
		lines, rest = append(lines, part.String()), rest-len(part.files)
	}
	slices.Sort(lines)
	if lines == nil {
		return []string{whole.String()}
	}
	if rest > 0 {
		lines = append(lines, "and "+text.Plural(rest, "more file"))
	}
	return lines
}
