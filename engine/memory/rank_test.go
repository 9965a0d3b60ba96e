package memory

import (
	"slices"
	"strings"
	"testing"

	"ctxpan/engine/task"
	"ctxpan/index/text"
)

func TestRank(t *testing.T) {
	best := []string{"cart/total.go"}
	paths := append(slices.Repeat([]string{"cart/other.go"}, 2*fewPaths), "cart/total.go", "mail/send.go")
	for _, c := range []struct {
		name, notes string
		changes     bool
		want        string // the last word of each note that is shown
	}{
		{"more of the task's words first", "- coupon one\n- coupon rounding two\n- shipping three", false, "two one"},
		{"a named file is enough", "- see cart/total.go one\n- see mail/send.go two", false, "one"},
		{"but not a large folder", "- see cart/ one", false, ""},
		{"or its name", "- the cart one\n- coupon two", false, "two"},
		{"nor a word that is said of any program", "- an error one\n- coupon two", false, "two"},
		{"one command, that runs tests", "# Commands\n- make lint one\n- make test two\n- go test three", true, "two"},
		{"the user before the agent", "- [AUTO] coupon one\n- coupon two\n- [USER] coupon three", false, "three two one"},
		{"newer first", "- 2024-01-01 coupon one\n- 2025-01-01 coupon two", false, "two one"},
		{"text before a heading", "# Coupon\n- one\n# Other\n- coupon two", false, "two one"},
		{"a repeated note once", "- coupon one\n- coupon one", false, "one"},
		{"frozen files for a change", "# Frozen\n- legacy one", true, "one"},
		{"but not for a question", "# Frozen\n- legacy one", false, ""},
	} {
		query := Query{
			Task: task.Parse("cart coupon rounding error", nil, nil), Changes: c.changes, Files: best, Leading: best, Paths: paths,
			MinRelevance: 0.08, UserWeight: 1.5, AutoWeight: 0.5, FreshnessWeight: 0.3,
		}
		file := &File{Kind: Memory, Lines: text.NewLines(c.notes)}
		if c.changes {
			file.Kind = Rule
		}
		var got []string
		for _, note := range Rank(file.notes(), query) {
			words := strings.Fields(note.Text())
			got = append(got, words[len(words)-1])
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}
