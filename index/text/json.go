package text

import (
	"encoding/json"
	"strings"
)

// JSON writes a report of strings and finite numbers, indented and with code left readable.
func JSON[Report any](report Report) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(report); err != nil {
		panic(err)
	}
	return VisibleJSON(out.String())
}

// NonNil returns a copy of items that JSON writes as a list, even if it is empty.
func NonNil[Item any](items []Item) []Item { return append([]Item{}, items...) }
