package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ctxpan/engine"
	"ctxpan/engine/glob"
	"ctxpan/index"
	"ctxpan/index/git"
	"ctxpan/index/text"
	"ctxpan/ui"
)

// open opens the project for a command that reports on stderr.
func (s *session) open(ctx context.Context) (*engine.Engine, error) {
	project, err := s.project(ctx)
	if err != nil {
		return nil, err
	}
	e, err := engine.Open(ctx, project.Root)
	if err == nil && project.Path != "" {
		err = s.followLink(e, project.Path)
	}
	if err != nil {
		return nil, err
	}
	for _, warning := range e.Warnings {
		warn(warning)
	}
	e.Observer = index.Observer{Notice: warn, Progress: newProgressBar("indexing").show}
	s.debug = s.debug || e.Settings.Debug
	s.trace("opened " + e.Root)
	return e, nil
}

// openToIndex is open for a command that needs the index. Outside a project it asks first, if there is someone to ask.
func (s *session) openToIndex(ctx context.Context) (*engine.Engine, error) {
	e, err := s.open(ctx)
	switch {
	case err != nil:
		return nil, err
	case !e.NeedsConsent(): // an existing index shows consent, which is recorded below so that it outlasts a rebuild
	case !ui.IsTerminal(os.Stdin) || !ui.IsTerminal(os.Stderr):
		return e, nil
	case !confirm(ctx, "Index everything in "+e.Root+"?"):
		return nil, exitCode(exitCancelled)
	}
	e.HasConsent = true
	return e, nil
}

// project returns the folder of -C, or the clone of --repo.
func (s *session) project(ctx context.Context) (git.Clone, error) {
	if s.remote == "" {
		return git.Clone{Root: s.dir}, nil
	}
	if s.dir != "." {
		return git.Clone{}, errors.New("give either -C or --repo")
	}
	clone, err := git.Mirror(ctx, s.remote)
	if err != nil && clone.Root != "" && ctx.Err() == nil {
		warn(fmt.Sprintf("using the earlier clone, which could not be updated: %v", err))
		err = nil
	}
	return clone, err
}

// followLink pins the file that a browser's URL shows, or excludes all but its folder.
func (s *session) followLink(e *engine.Engine, name string) error {
	dir := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := os.ReadDir(filepath.Join(e.Root, dir))
		at := slices.IndexFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == part })
		if at < 0 || !entries[at].IsDir() && path.Join(dir, part) != name {
			return fmt.Errorf("the repository has no %s", name)
		}
		if !entries[at].IsDir() {
			s.linkedFile = name
			return nil
		}
		dir = path.Join(dir, part)
	}
	for ; dir != "."; dir = path.Dir(dir) {
		siblings, _ := os.ReadDir(filepath.Join(e.Root, path.Dir(dir)))
		for _, sibling := range siblings {
			if sibling.Name() != path.Base(dir) && sibling.Name() != ".git" {
				e.Settings.Exclude = append(e.Settings.Exclude, glob.Exactly(path.Join(path.Dir(dir), sibling.Name())))
			}
		}
	}
	return nil
}

func confirm(ctx context.Context, question string) bool {
	answer, _ := ask(ctx, question+" [y/N]")
	return strings.HasPrefix(strings.ToLower(answer), "y")
}

// proceed waits for Enter, and is false if the user gives up instead.
func proceed(ctx context.Context, prompt string) bool {
	_, isAnswered := ask(ctx, prompt)
	return isAnswered
}

func ask(ctx context.Context, prompt string) (answer string, isAnswered bool) {
	_, _ = fmt.Fprint(os.Stderr, text.VisibleLine(prompt)+" ")
	answers := make(chan string, 1)
	go func() {
		answer, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answers <- answer
	}()
	select {
	case answer := <-answers:
		return answer, answer != ""
	case <-ctx.Done():
		return "", false
	}
}
