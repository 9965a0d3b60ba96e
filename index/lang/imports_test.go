package lang

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ctxpan/index/imports"
)

// link resolves a project that is written as an archive: "-- path" starts each file.
// A line "=> a b" in a file is no part of it, and lists the files that it must be linked to.
func link(t *testing.T, archive string) (files []imports.File, want map[string]string) {
	want = map[string]string{}
	for _, entry := range strings.Split("\n"+archive, "\n-- ")[1:] {
		name, rest, _ := strings.Cut(entry, "\n")
		content, expected, _ := strings.Cut("\n"+rest, "\n=> ")
		if _, isTwice := want[name]; isTwice {
			t.Fatalf("%s is there twice", name)
		}
		want[name] = strings.Join(slices.Sorted(strings.FieldsSeq(expected)), " ")
		content = strings.TrimPrefix(content, "\n") + "\n"
		language := Of(name, content)
		outline := language.Outline(content)
		files = append(files, imports.File{Path: name, Rules: language.Imports, Facts: language.Links(name, content, &outline)})
	}
	slices.SortFunc(files, func(a, b imports.File) int { return strings.Compare(a.Path, b.Path) })
	return files, want
}

func pathsOf(files []imports.File, ids []int32) string {
	var paths []string
	for _, id := range ids {
		paths = append(paths, files[id].Path)
	}
	return strings.Join(paths, " ")
}

// Every file is checked, so an edge that is not listed is a failure too.
func TestImports(t *testing.T) {
	archives, _ := filepath.Glob("testdata/imports/*.txt")
	if archives == nil {
		t.Fatal("no projects")
	}
	for _, name := range archives {
		archive, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files, want := link(t, string(archive))
		graph, _ := imports.Resolve(files)
		for i, file := range files {
			if got := pathsOf(files, graph[i]); got != want[file.Path] {
				t.Errorf("%s: %s is linked to %q, want %q", filepath.Base(name), file.Path, got, want[file.Path])
			}
		}
	}
}

func TestTargetsFollowTheImports(t *testing.T) {
	files, _ := link(t, "-- a.ts\nimport './c'\nimport 'react'\nimport './b'\n-- b.ts\n-- c.ts")
	_, targets := imports.Resolve(files)
	var got []string
	for i, written := range files[0].Imports {
		got = append(got, written+":"+pathsOf(files, targets.Of(0)[i]))
	}
	if want := []string{"./b:b.ts", "./c:c.ts", "react:"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
