package knowledge

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxpan/cache"
	"ctxpan/engine/client"
	"ctxpan/engine/intent"
	"ctxpan/engine/rank"
	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

// The least chance that a section is the one wanted.
const minSectionShare = 0.02

// WithFolder calls use with an up-to-date snapshot of the folder at root. The Engine supplies it.
type WithFolder func(ctx context.Context, root string, use func(*index.Snapshot) error) error

// SearchFolder finds the sections of a folder's files that bear on a task. It passes over the absolute paths that allowed rejects.
// The folder is indexed as a project is, so each search sees it as it is then, and reads only what changed.
func SearchFolder(ctx context.Context, with WithFolder, folder string, t *task.Task, allowed func(path string) bool) (passages []Passage, err error) {
	root, err := cache.RealPath(folder)
	if info, statErr := os.Stat(root); err != nil || statErr != nil || !info.IsDir() {
		return nil, errors.New("no such folder")
	}
	shown := client.Abbreviate(folder)
	role, _ := intent.ParseRole("")
	query := rank.Query{
		Task: t, Intent: intent.Explain, Role: role, Subjects: []kind.Kind{kind.Docs}, Weights: rank.Fitted(),
		Allowed: func(path string) bool { return allowed(filepath.Join(root, path)) }, Favoured: func(string) bool { return false },
	}
	name := subjectOf(folder)
	origin := Passage{Source: "docs: " + name, Location: shown, names: []string{folder, shown, filepath.Base(folder), name}, tags: []string{name}}
	err = with(ctx, root, func(snapshot *index.Snapshot) error {
		search := rank.NewSearch(snapshot, query)
		search.Dispatch(nil)
		passages = sections(search, origin)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return passages, nil
}

// subjectOf names a folder of documentation. Most are called docs, and then the folder above says of what.
func subjectOf(folder string) string {
	name, above := filepath.Base(folder), filepath.Dir(folder)
	isGeneric := slices.Contains([]string{"doc", "docs", "documentation", "manual", "source", "content"}, strings.ToLower(name))
	if isGeneric && above != client.Home("") && above != filepath.Dir(above) {
		return subjectOf(above)
	}
	return name
}

// sections gives a page's best section the page's relevance, and its others less.
func sections(search *rank.Search, origin Passage) (passages []Passage) {
	bestShares := map[index.ID]float32{}
	for _, region := range search.Rank(nil).Regions {
		if region.Share < minSectionShare || len(passages) == perSource {
			break
		}
		c := region.Candidate
		if !region.Matches || c.Relevance < rank.Medium {
			continue
		}
		p, file := origin, search.Files[c.File]
		p.Location, p.Lines = origin.Location+"/"+file.Path, region.Range
		p.Document, p.Language, p.Encoding = search.Document(c.File), file.Language, file.Encoding
		if !isContents(p.Text()) {
			bestShares[c.File] = max(bestShares[c.File], region.Share)
			p.Relevance = rounded(c.Relevance * math.Sqrt(float64(region.Share/bestShares[c.File])))
			passages = append(passages, p)
		}
	}
	return passages
}

var listedLink = text.Pattern(`(?m)^\s*(?:[-*+]|\d+\.) \[.*\]\(.*\)\s*$`)

// isContents reports whether a section is mostly a list of links, which has the words of every task and answers none.
func isContents(section string) bool {
	return 2*len(listedLink().ReplaceAllString(section, "")) < len(section)
}
