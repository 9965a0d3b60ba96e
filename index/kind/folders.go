package kind

import (
	"path"
	"slices"
	"strings"

	"ctxpan/index/lang"
	"ctxpan/index/text"
)

var (
	vendoredFolders  = text.Set("vendored _vendor third_party third-party thirdparty 3rdparty node_modules bower_components extern cextern site-packages")
	testFolders      = text.Set("test tests __tests__ __mocks__ __snapshots__ spec specs testdata testsuite fixtures e2e unittest unittests selftest androidtest integration-test integration_tests js_tests")
	exampleFolders   = text.Set("example examples sample samples demo demos bench benches benchmark benchmarks scripts tutorials galleries fuzz fuzzing")
	generatedFolders = text.Set("dist generated __generated__ __pycache__")

	// These are also ordinary words, which a project may use for its own code: a shop has vendors.
	mayBeVendored = text.Set("vendor external deps pods")
	mayBeDocs     = text.Set("doc docs documentation man manual website changelog changelog.d changes")

	assetFolders = text.Set("static assets public wwwroot")
)

// ofFolders returns the kind that the outermost folder with a known name gives, passing over the kinds that are ruled out.
func (c *Classifier) ofFolders(dir string, v verdicts) Kind {
	lower, end := strings.ToLower(dir), 0
	for written := range strings.SplitSeq(dir, "/") {
		folder, parent := strings.ToLower(written), dir[:end]
		if written == "" || lang.IsSourceRoot(lower[:min(end, len(lower))]) { // the rest names a package, such as com/example
			break
		}
		end += len(written) + len("/")
		kind := Source
		switch {
		case vendoredFolders[folder] || mayBeVendored[folder] && c.isApart(parent, dir[:end], Vendored):
			kind = Vendored
		case testFolders[folder] || strings.HasSuffix(folder, "-tests") || strings.HasSuffix(folder, ".tests") || strings.HasPrefix(folder, "tests-"):
			kind = Test
		case mayBeDocs[folder] && c.isApart(parent, dir[:end], Docs):
			kind = Docs
		case exampleFolders[folder]:
			kind = Example
		case generatedFolders[folder]:
			kind = Generated
		case ciNames[folder]:
			kind = CI
		}
		if kind != Source && v[kind] != no {
			return kind
		}
	}
	return Source
}

// isApart reports whether a folder is the kind that its name suggests, and not a part of the source with that name.
// It is if it lies at the top of a project or among a site's assets, or shows signs of being a project of its own.
func (c *Classifier) isApart(parent, dir string, kind Kind) bool {
	if parent == "" {
		return true
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	apart, known := c.apart[dir]
	if !known {
		apart = c.holds(parent, marksProject) ||
			kind == Docs && c.holds(dir, marksSite) ||
			kind == Vendored && (isAmongAssets(parent) || c.holds(dir, marksLibrary))
		c.apart[dir] = apart
	}
	return apart
}

// holds reports whether isMark accepts any file below dir, by its lower-case path from there.
func (c *Classifier) holds(dir string, isMark func(name string) bool) bool {
	first, _ := slices.BinarySearch(c.paths, dir)
	for _, name := range c.paths[first:] {
		name, isBelow := strings.CutPrefix(name, dir)
		if !isBelow {
			break
		}
		if isMark(strings.ToLower(name)) {
			return true
		}
	}
	return false
}

func isAmongAssets(dir string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(dir), "/"), func(folder string) bool { return assetFolders[folder] })
}

// marksProject accepts a build tool's manifest, directly in the folder.
func marksProject(name string) bool { return lang.IsBuildFile(name) || name == "podfile" }

func marksSite(name string) bool { return marksProject(name) || name == "conf.py" }

// marksLibrary accepts a licence, minified code, or the manifest of a subfolder.
func marksLibrary(name string) bool {
	dir, base := path.Split(name)
	isLicence := strings.HasPrefix(base, "copying") || strings.HasPrefix(base, "licen") && (path.Ext(base) == "" || docsExtensions[path.Ext(base)])
	return isLicence || strings.Contains(base, ".min.") || dir != "" && lang.IsBuildFile(base)
}
