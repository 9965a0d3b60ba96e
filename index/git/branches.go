package git

import (
	"context"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
)

var trunks = []string{"main", "master", "develop", "trunk"}

// BaseBranch names the branch that HEAD was most likely started from, or returns "". That is the trunk, here or on
// a remote, that HEAD is fewest commits ahead of. On a trunk itself, only the remotes' copies of it count.
func BaseBranch(ctx context.Context, dir string) (base string) {
	current, _ := Run(ctx, dir, "symbolic-ref", "--quiet", "--short", "HEAD")
	current = strings.TrimSpace(current)
	// A remote's HEAD names its default branch, whatever that is called.
	defaults, _ := Run(ctx, dir, "for-each-ref", "--format=%(symref:lstrip=3)", "refs/remotes/*/HEAD")
	names := slices.Concat(trunks, strings.Fields(defaults))
	args := []string{"for-each-ref", "--format=%(refname:short)"}
	for _, name := range names {
		if !slices.Contains(names, current) {
			args = append(args, path.Join("refs/heads", name), path.Join("refs/remotes/*", name))
		} else if name == current {
			args = append(args, path.Join("refs/remotes/*", name))
		}
	}
	candidates, _ := Run(ctx, dir, args...)
	fewest := math.MaxInt
	for candidate := range strings.FieldsSeq(candidates) {
		out, _ := Run(ctx, dir, "rev-list", "--count", "HEAD", "^"+candidate, "--")
		ahead, err := strconv.Atoi(strings.TrimSpace(out))
		if err == nil && ahead < fewest {
			base, fewest = candidate, ahead
		}
	}
	return base
}

// Subjects returns those of the commits from base to HEAD, the newest first and without merges.
func Subjects(ctx context.Context, dir, base string) ([]string, error) {
	out, err := Run(ctx, dir, "log", "-z", "--no-show-signature", "--no-merges", "--format=%s", "HEAD", "^"+base, "--")
	return Records(out), err
}
