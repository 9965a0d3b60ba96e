package pack

import (
	"fmt"
	"strings"
	"testing"

	"ctxpan/index"
	"ctxpan/index/kind"
)

func TestFolderMapGivesWhatDetailFits(t *testing.T) {
	counter, err := Options{}.Counter()
	if err != nil {
		t.Fatal(err)
	}
	var files []index.File
	for _, group := range []struct {
		dir  string
		kind kind.Kind
	}{{"docs/api", kind.Docs}, {"docs/guide", kind.Docs}, {"src/cart", kind.Source}, {"src/mail", kind.Source}} {
		for i := range 2 {
			files = append(files, index.File{Path: fmt.Sprintf("%s/long_name_of_file_%d", group.dir, i), Kind: group.kind})
		}
	}
	for _, c := range []struct {
		name string
		room int
		want string
	}{
		{"names", 200, "docs/api/: long_name_of_file_0, long_name_of_file_1"},
		{"every folder", 32, "docs/api/ (2 files)|docs/guide/ (2 files)|src/cart/ (2 files)|src/mail/ (2 files)"},
		{"source first", 23, "docs/ (4 files)|src/cart/ (2 files)|src/mail/ (2 files)"},
		{"a count alone", 5, "./ (8 files)"},
	} {
		if got := strings.Join(folderMap(counter, files, c.room), "|"); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %s", c.name, got)
		}
	}
}
