package xref

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"ctxpan/index"
)

// Each project's words are swapped and dropped at random, which gives broken syntax, types that extend
// themselves and imports that go in circles. No question may fail, and no line with a name may be lost.
func TestNoLineIsLostInScrambledCode(t *testing.T) {
	entries, err := os.ReadDir("testdata")
	must(t, err)
	random, word := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`[A-Za-z_]\w*`)
	for _, entry := range entries {
		t.Run(entry.Name(), func(t *testing.T) {
			var files []txtar.File
			project := archive(t, entry.Name())
			words := word.FindAllString(string(txtar.Format(project)), -1)
			for copies := range 6 {
				for _, file := range project.Files {
					data := word.ReplaceAllStringFunc(string(file.Data), func(written string) string {
						return []string{"", words[random.IntN(len(words))], words[random.IntN(len(words))], written}[min(random.IntN(40), 3)]
					})
					files = append(files, txtar.File{Name: fmt.Sprint("v", copies, "/", file.Name), Data: []byte(data)})
				}
			}
			r := open(t, files)
			for _, name := range slices.Compact(slices.Sorted(slices.Values(words))) {
				checkNoLineIsLost(t, r, name)
			}
			for id := range index.ID(len(r.Files)) {
				r.References(id, r.Document(id).All())
			}
			must(t, r.Err())
		})
	}
}

func checkNoLineIsLost(t *testing.T, r *Resolver, name string) {
	type place struct {
		file index.ID
		line int
	}
	isListed, sites := map[place]bool{}, r.Definitions(Query{Name: name})
	for _, site := range sites {
		isListed[place{site.File, site.Signature.Start}] = true
	}
	for _, use := range r.Uses(name, sites) {
		isListed[place{use.File, use.Line}] = true
	}
	if len(sites) > 0 {
		r.Tests(sites[0])
		r.Implementations(sites[0])
	}
	whole := regexp.MustCompile(`\b` + name + `\b`)
	for id := range index.ID(len(r.Files)) {
		doc := r.Document(id)
		for number := 1; number <= doc.Count(); number++ {
			if line := doc.Line(number); strings.Contains(line, name) && whole.MatchString(line) && !isListed[place{id, number}] {
				t.Errorf("%s is not listed at %s:%d: %s", name, r.Files[id].Path, number, line)
			}
		}
	}
}
