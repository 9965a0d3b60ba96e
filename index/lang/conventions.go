package lang

import (
	"slices"
	"strings"
	"sync"
)

// These conventions are asked of every language at once: a build file, for one, is seldom in the language that it builds.
var (
	headers      = gather(func(l *Language) []string { return l.Headers })
	buildFiles   = gather(func(l *Language) []string { return l.BuildFiles })
	lockFiles    = gather(func(l *Language) []string { return l.LockFiles })
	generated    = gather(func(l *Language) []string { return l.Generated })
	testStems    = gather(func(l *Language) []string { return l.TestStems })
	sourceRoots  = gather(func(l *Language) []string { return strings.Fields(l.SourceRoot) })
	folderStems  = gather(func(l *Language) []string { return strings.Fields(l.FolderStem) })
	constructors = gather(func(l *Language) []string { return l.Constructors })
)

func gather(field func(*Language) []string) func() []string {
	return sync.OnceValue(func() (all []string) {
		for _, language := range All {
			all = append(all, field(language)...)
		}
		slices.Sort(all)
		return slices.Compact(all)
	})
}

func hasEnding(name string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// IsHeader reports whether a file only declares what others define.
func IsHeader(name string) bool { return hasEnding(name, headers()) }

// IsBuildFile reports whether a lower-case file name, or an extension, is that of a language's build tool.
func IsBuildFile(nameOrExtension string) bool { return slices.Contains(buildFiles(), nameOrExtension) }

// IsGenerated reports whether a lower-case file name is that of a lock file, or of code that a tool writes.
func IsGenerated(base string) bool {
	return slices.Contains(lockFiles(), base) || hasEnding(base, generated())
}

// IsTestStem reports whether a file name without its extension belongs to one language's test runner.
func IsTestStem(stem string) bool { return slices.Contains(testStems(), stem) }

// IsSourceRoot reports whether dir, which ends in a slash, is one below which folders name packages.
func IsSourceRoot(dir string) bool { return hasEnding(dir, sourceRoots()) }

// IsConstructor reports whether a method of that name makes the objects of its type.
func IsConstructor(name string) bool { return slices.Contains(constructors(), name) }

// NamesFolder reports whether a file of this stem, such as "index", stands for its folder.
func NamesFolder(stem string) bool { return slices.Contains(folderStems(), stem) }
