package git

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"ctxpan/index/text"
)

var (
	shorthand  = text.Pattern(`^\w[\w-]*/[\w.-]+$`)
	schemeless = text.Pattern(`^\w[\w-]*(?:\.[\w-]+)+(?::\d+)?/[^/]+/.`)
	address    = text.Pattern(`^(?:(?:https?|ssh|git|file)://.|\w[\w.-]*@\w[\w.-]*:[^-])`)
)

// link is a repository's address, and what the rest of a browser's URL says.
type link struct {
	url   string
	ref   string   // in full, where the URL leaves no doubt
	parts []string // a branch, tag or commit, and then a path; either may hold slashes
}

// parseLink reads a git URL, GitHub's "owner/name", or the address of a page on GitHub, GitLab, Bitbucket or Gitea.
func parseLink(written string) (link, error) {
	switch {
	case shorthand().MatchString(written):
		written = "https://github.com/" + written
	case schemeless().MatchString(written):
		written = "https://" + written
	case !address().MatchString(written):
		shown := written[strings.LastIndexByte(written, '@')+1:] // without any password
		return link{}, fmt.Errorf("%q is neither a git URL nor owner/name; for a local folder use -C", shown)
	}
	if !strings.HasPrefix(written, "http") {
		return link{url: written}, nil
	}
	written, _, _ = strings.Cut(written, "?") // git cannot use a query, and it may hold a token
	written, _, _ = strings.Cut(written, "#")
	const firstPage = 5 // after "https:", "", the host, the owner and the name
	parts := strings.Split(strings.TrimRight(written, "/"), "/")
	if len(parts) <= firstPage {
		return link{url: written}, nil
	}
	end, page := firstPage, parts[firstPage:]
	if dash := slices.Index(parts, "-"); dash >= firstPage && parts[2] != "github.com" { // GitLab, whose groups nest
		end, page = dash, parts[dash+1:]
	}
	l, isKnown := readPage(page)
	if !isKnown && end == firstPage && parts[2] != "github.com" && parts[firstPage] != "-" {
		return link{url: written}, nil
	}
	l.url = strings.Join(parts[:end], "/")
	return l, nil
}

// readPage reads what follows a repository's name in the address of one of its pages.
func readPage(page []string) (l link, isKnown bool) {
	if len(page) < 2 || strings.HasSuffix(page[len(page)-1], ".git") {
		return l, false
	}
	view, rest := page[0], page[1:]
	switch {
	case view == "pull" || view == "pulls":
		l.ref = "refs/pull/" + rest[0] + "/head"
		return l, true
	case view == "merge_requests":
		l.ref = "refs/merge-requests/" + rest[0] + "/head"
		return l, true
	case len(rest) > 1 && slices.Contains([]string{"releases/tag", "src/branch", "src/tag", "src/commit"}, view+"/"+rest[0]):
		rest = rest[1:]
	case !slices.Contains([]string{"tree", "blob", "blame", "src", "commit", "commits", "tags"}, view):
		return l, false
	}
	for _, part := range rest {
		plain, _ := url.PathUnescape(part)
		l.parts = append(l.parts, strings.Split(cmp.Or(plain, part), "/")...)
	}
	return l, true
}

// split finds the longest branch or tag that the link's parts start with, and returns it in full with the path after it.
func (l link) split(exists func(ref string) bool) (ref, path string, found bool) {
	for end := len(l.parts); end > 0; end-- {
		name := strings.Join(l.parts[:end], "/")
		for _, ref := range []string{"refs/heads/" + name, "refs/tags/" + name} {
			if exists(ref) {
				return ref, strings.Join(l.parts[end:], "/"), true
			}
		}
	}
	const idDigits = 40
	first := l.parts[0]
	isCommit := len(first) >= idDigits && strings.Trim(first, "0123456789abcdef") == ""
	return first, strings.Join(l.parts[1:], "/"), isCommit || first == "HEAD"
}
