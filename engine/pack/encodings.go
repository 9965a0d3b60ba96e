package pack

import (
	"maps"
	"slices"
	"strings"

	"ctxpan/index/text"
)

// NoteEncodings adds a note for each encoding that the pack's files were decoded from, since it is a detector's guess.
func (p *Pack) NoteEncodings() {
	paths := map[string][]string{}
	for _, file := range p.Files {
		if file.Encoding != "" {
			paths[file.Encoding] = append(paths[file.Encoding], text.VisibleLine(file.Path))
		}
	}
	for _, encoding := range slices.Sorted(maps.Keys(paths)) {
		note := strings.Join(paths[encoding], ", ") + ": not valid UTF-8, read as " + encoding
		if encoding == "UTF-8" {
			note += " with the invalid bytes replaced"
		}
		p.Notes = append(p.Notes, note)
	}
}
