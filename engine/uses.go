package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ctxpan/engine/agent"
	"ctxpan/engine/glob"
	"ctxpan/engine/guard"
	"ctxpan/engine/xref"
	"ctxpan/engine/xref/links"
	"ctxpan/index"
)

// Longer input is not taken for a name.
const maxNameBytes = 1000

// UsesRequest asks where a name is defined and used.
type UsesRequest struct {
	Name     string   // see xref.Query and links.IsString
	Within   []string // globs; if there are any, only the uses in their files are listed
	Excludes []string // besides those of the settings

	AllSpellings bool // also list tcp_fastopen and --tcp-fastopen for TcpFastopen
}

// Uses lists every definition and use of a name. The lines have been through the guard.
func (e *Engine) Uses(ctx context.Context, request UsesRequest) (list *agent.UseList, err error) {
	query := xref.ParseQuery(request.Name)
	isName := query.Name != "" && !strings.ContainsAny(query.Name, " \t\r\n")
	if !isName && !links.IsString(query.Written) || len(request.Name) > maxNameBytes {
		return nil, errors.New("give one name, such as Send, Sender.Send or mail/sender.go:Send, or a URL's path")
	}
	if err := glob.Check(slices.Concat(request.Within, request.Excludes)); err != nil {
		return nil, err
	}
	go guard.Load()
	err = e.With(ctx, func(snapshot *index.Snapshot) error {
		excludes := glob.Resolve(slices.Concat(e.Settings.Exclude, request.Excludes), snapshot.Paths())
		within := glob.Resolve(request.Within, snapshot.Paths())
		resolver := xref.New(snapshot)
		name, found, err := e.findUses(resolver, query, request.AllSpellings)
		if err != nil {
			return err
		}
		isExcluded := func(file index.ID) bool { return glob.Matches(excludes, snapshot.Files[file].Path) }
		uses := slices.DeleteFunc(found.Uses, func(use xref.Use) bool {
			return isExcluded(use.File) || len(within) > 0 && !glob.Matches(within, snapshot.Files[use.File].Path)
		})
		targets := slices.DeleteFunc(found.Definitions, func(t links.Target) bool { return isExcluded(t.File) })
		sites := make([]xref.Site, len(targets))
		for at, t := range targets {
			sites[at] = t.Site
		}
		list = agent.ListUses(resolver, name, sites, uses, e.Settings.AllowSecrets)
		for at, t := range targets {
			list.Definitions[at].Kind = cmp.Or(string(t.Is), t.Noun())
		}
		return ctx.Err()
	})
	return list, err
}

// findUses joins what the resolver finds with the other side of the links. It also returns the name that was looked for.
func (e *Engine) findUses(resolver *xref.Resolver, query xref.Query, allSpellings bool) (name string, found links.Listing, err error) {
	linker := links.New(resolver)
	if links.IsString(query.Written) {
		return query.Written, linker.Search(query, nil, nil, allSpellings), nil
	}
	meant, sites, err := e.findDefinitions(resolver, query)
	if err == nil {
		return meant.Name, linker.Search(query, sites, resolver.Uses(meant.Name, sites), allSpellings), nil
	}
	found = linker.Search(query, nil, nil, false)
	if len(found.Definitions) == 0 {
		return "", found, err
	}
	if allSpellings {
		found = linker.Search(query, nil, nil, true)
	}
	return query.Name, found, nil
}

// findDefinitions takes a query's path from where the user is, or else from the root.
// A name that only looks qualified, as "log.level" in settings does, is taken whole.
func (e *Engine) findDefinitions(resolver *xref.Resolver, query xref.Query) (xref.Query, []xref.Site, error) {
	if query.Path != "" {
		if name, err := e.Locate(query.Path); err == nil {
			query.Path = name
		}
	}
	sites := resolver.Definitions(query)
	if len(sites) > 0 || query.Owner == "" && query.Path == "" {
		return query, sites, nil
	}
	whole := xref.Query{Name: query.Written}
	others := resolver.Definitions(xref.Query{Name: query.Name})
	sites = resolver.Definitions(whole)
	if len(sites) > 0 || len(others) == 0 && query.Path == "" {
		return whole, sites, nil
	}
	return query, nil, fmt.Errorf("%s is not defined%s", query.Written, agent.Alternatives(resolver, others))
}
