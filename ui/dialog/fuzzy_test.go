package dialog

import (
	"strings"
	"testing"
)

func TestTheLikeliestChoiceComesFirst(t *testing.T) {
	var files, definitions []Choice
	for _, path := range strings.Fields(`server/memo_relation_service.go server/memo_service.go store/memo.go store/db/mysql/memo.go store/db/sqlite/memo.go
		memo/README.md web/MemoEditor/index.tsx docs/İstanbul.md`) {
		files = append(files, Choice{Label: path, IsPath: true})
	}
	for _, pair := range [][2]string{{"Saver.Close", "a.go:1"}, {"autosave", "a.go:9"}, {"Store.SaveAll", "b.go:3"}, {"Store.Save", "b.go:7"}, {"Cache.Save", "cache.go:2"}} {
		definitions = append(definitions, Choice{Label: pair[0], Place: pair[1]})
	}
	for _, c := range []struct {
		choices     []Choice
		query, want string
	}{
		{files, "memo", "store/memo.go"}, {files, "memo_service", "server/memo_service.go"}, {files, "memo sqlite", "store/db/sqlite/memo.go"},
		{files, "sqlite/memo", "store/db/sqlite/memo.go"}, {files, "memrel", "server/memo_relation_service.go"}, {files, "editor index", "web/MemoEditor/index.tsx"},
		{files, "stanbul", "docs/İstanbul.md"}, {files, "zebra", ""},
		{definitions, "save", "Store.Save"}, {definitions, "cache.save", "Cache.Save"}, {definitions, "save a.go", "autosave"},
	} {
		got := ""
		if matches := match(c.choices, strings.Fields(c.query)); len(matches) > 0 {
			got = matches[0].Label
		}
		if got != c.want {
			t.Errorf("%q finds %q first, want %q", c.query, got, c.want)
		}
	}
}
