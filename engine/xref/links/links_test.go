package links

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/indextest"
)

// Each archive in testdata is a small project, with marks that are taken out before it is indexed.
// «>A» is a certain link and «>A?» a possible one, to all the lines marked «A» and no others. No other line has a link.
// A line of the header, such as "A /api/cart", is a query. It must list the lines marked «A» or «=A» as definitions,
// and those marked «>A» or «+A» as its only uses, mentions aside.
var mark = regexp.MustCompile(` ?«([>+=]?)(\w+)(\??)»`)

type marked struct {
	place      string
	sign, name string
	kind       xref.Kind
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, files []txtar.File) *Linker {
	t.Helper()
	return New(xref.New(indextest.Load(t, files)))
}

func eachProject(t *testing.T, check func(t *testing.T, project *txtar.Archive, marks []marked)) {
	names, err := filepath.Glob("testdata/*.txtar")
	must(t, err)
	for _, name := range names {
		data, err := os.ReadFile(name)
		must(t, err)
		project := txtar.Parse(data)
		var marks []marked
		for at, file := range project.Files {
			for number, line := range strings.Split(string(file.Data), "\n") {
				for _, m := range mark.FindAllStringSubmatch(line, -1) {
					marks = append(marks, marked{fmt.Sprint(file.Name, ":", number+1), m[1], m[2], kindOf(m[3] == "")})
				}
			}
			project.Files[at].Data = mark.ReplaceAll(file.Data, nil)
		}
		t.Run(filepath.Base(name), func(t *testing.T) { check(t, project, marks) })
	}
}

func placesMarked(marks []marked, name string, meanings ...string) (places []string) {
	for _, m := range marks {
		if m.name == name && slices.Contains(meanings, m.sign) {
			places = append(places, m.place)
		}
	}
	slices.Sort(places)
	return places
}

func (l *Linker) placesOf(targets []Target) (places []string) {
	for _, target := range targets {
		places = append(places, fmt.Sprint(l.Files[target.File].Path, ":", target.Signature.Start))
	}
	slices.Sort(places)
	return places
}

func compare(t *testing.T, what string, got, want []string) {
	t.Helper()
	for _, line := range got {
		if !slices.Contains(want, line) {
			t.Errorf("%s: unwanted %s", what, line)
		}
	}
	for _, line := range want {
		if !slices.Contains(got, line) {
			t.Errorf("%s: missing %s", what, line)
		}
	}
}

func TestLinks(t *testing.T) {
	eachProject(t, func(t *testing.T, project *txtar.Archive, marks []marked) {
		l := open(t, project.Files)
		var got, want []string
		for id, file := range l.Files {
			for _, link := range l.From(index.ID(id), l.Document(index.ID(id)).All()) {
				got = append(got, fmt.Sprint(file.Path, ":", link.Line, " ", link.Kind, " ", l.placesOf(link.Targets)))
			}
		}
		for _, m := range marks {
			if m.sign == ">" {
				targets := slices.DeleteFunc(placesMarked(marks, m.name, ""), func(place string) bool { return place == m.place })
				want = append(want, fmt.Sprint(m.place, " ", m.kind, " ", targets))
			}
		}
		compare(t, "links", got, want)
		for line := range strings.Lines(string(project.Comment)) {
			name, written, _ := strings.Cut(strings.TrimSpace(line), " ")
			checkSearch(t, l, marks, name, written)
		}
	})
}

func search(l *Linker, written string) Listing {
	q := xref.ParseQuery(written)
	sites := l.Definitions(q)
	if IsString(written) || sites == nil && q.Owner != "" {
		return l.Search(q, nil, nil, false)
	}
	return l.Search(q, sites, l.Uses(q.Name, sites), false)
}

func checkSearch(t *testing.T, l *Linker, marks []marked, name, written string) {
	found, defined := search(l, written), placesMarked(marks, name, "", "=")
	compare(t, "definitions of "+written, l.placesOf(found.Definitions), defined)
	var got, want []string
	for _, use := range found.Uses {
		if use.Kind != xref.Mention {
			got = append(got, fmt.Sprint(l.Files[use.File].Path, ":", use.Line, " ", use.Kind))
		}
	}
	for _, m := range marks {
		if m.name == name && (m.sign == ">" || m.sign == "+") && !slices.Contains(defined, m.place) {
			want = append(want, fmt.Sprint(m.place, " ", m.kind))
		}
	}
	compare(t, "uses of "+written, got, want)
}

// Files that are cut and spliced at random still give links whose lines exist.
func TestDamagedFiles(t *testing.T) {
	eachProject(t, func(t *testing.T, project *txtar.Archive, _ []marked) {
		random := rand.New(rand.NewPCG(1, 2))
		var files []txtar.File
		for round := range 12 {
			for _, file := range project.Files {
				data := slices.Clone(file.Data)
				for range min(4, len(data)/2) {
					at := random.IntN(len(data))
					data = slices.Concat(data[:at], []byte{"\"'`({[)}]\n/:$\\"[random.IntN(14)]}, data[min(at+random.IntN(6), len(data)):])
				}
				files = append(files, txtar.File{Name: fmt.Sprint("p", round, "/", file.Name), Data: data[:len(data)-random.IntN(len(data)/4+1)]})
			}
		}
		l := open(t, files)
		var targets []Target
		for id := range l.Files {
			for _, link := range l.From(index.ID(id), l.Document(index.ID(id)).All()) {
				targets = append(targets, link.Targets...)
			}
		}
		for line := range strings.Lines(string(project.Comment) + "x /\nx -\nx --\nx /{\nx /(\nx a.\nx .a\nx _\nx GET /*\nx http://\nx é.ü\nx A_\nx 1.2\n") {
			_, written, _ := strings.Cut(strings.TrimSpace(line), " ")
			targets = append(targets, search(l, written).Definitions...)
		}
		if len(targets) == 0 {
			t.Error("no link was left to check")
		}
		for _, target := range targets {
			if !l.Document(target.File).All().Contains(target.Lines) {
				t.Errorf("%s has no lines %v", l.Files[target.File].Path, target.Lines)
			}
		}
	})
}
