//go:build unix

package prime_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
)

// sh runs a script in the project. In it, "commit" commits everything, and "repo DIR" makes a repository with one file.
func (p *project) sh(script string) {
	p.Helper()
	const prelude = `set -e
commit() { git add -A 2>/dev/null; git commit -qm Work --allow-empty; }
repo() { (mkdir -p "$1"; cd "$1"; git init -q; git checkout -qb main; echo "one in $1" >own.txt; commit); }
`
	cmd := exec.Command("sh", "-c", prelude+script)
	cmd.Dir = p.root
	cmd.Env = append(os.Environ(), "GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=Test",
		"GIT_COMMITTER_EMAIL=test@example.com", "GIT_ALLOW_PROTOCOL=file", fmt.Sprint("LARGE=", index.MaxFileBytes+1))
	if out, err := cmd.CombinedOutput(); err != nil {
		p.Fatalf("%s\n%v: %s", script, err, out)
	}
}

var commitID = regexp.MustCompile(`\b[0-9a-f]{10}\b`)

// changeList returns the lines of a text's list of changes after the heading, with "ID" for each commit id.
func changeList(text string) string {
	_, list, _ := strings.Cut(text, "<changes>\n")
	list, _, _ = strings.Cut(list, "</changes>")
	_, list, _ = strings.Cut(list, "\n")
	return commitID.ReplaceAllString(strings.ReplaceAll(strings.TrimSpace(list), "\n", " | "), "ID")
}

// checkSince compares the work tree with a revision, in a prime and in a pack. No text may hold the word PRIVATE.
func (p *project) checkSince(revision, want string) {
	p.Helper()
	e := p.open()
	defer e.Close()
	packed, err := e.Pack(p.Context(), retrieve.Request{Diff: revision}, pack.Options{Budget: 8000})
	p.must(err)
	p.checkText("pack --diff", packed.Pack.Text, want)
	p.checkText("prime --since", p.prime(prime.Request{Since: revision}, pack.Options{}).Pack.Text, want)
}

func (p *project) checkText(source, text, want string) {
	p.Helper()
	if got := changeList(text); got != want || strings.Contains(text, "PRIVATE") {
		p.Errorf("%s:\n got %s\nwant %s\nin %.1500s", source, got, want, text)
	}
}

const (
	private  = `printf 'host: db\nport: 5432\nname: shop\npool: 5\nlicence: PRIVATE\n' >prod.yml; `
	scrubbed = `sed s/PRIVATE/none/ prod.yml >example.yml; rm prod.yml; `
	large    = `yes 'int f(void);' | head -c $LARGE >big.c; `
	gitlink  = `link() { git update-index --add --cacheinfo "160000,$1$1$1$1,lib"; }; mkdir -p lib; `
	// A filter that keeps the content under .git, as Git LFS does.
	likeLFS = `git config filter.lfs.clean 'cat >.git/t$$; h=$(git hash-object --no-filters .git/t$$); n=$(wc -c <.git/t$$); mv .git/t$$ .git/$h
printf "version https://git-lfs.github.com/spec/v1\noid sha256:%%s\nsize %%d\n" $h $n'
git config filter.lfs.smudge 'cat .git/$(sed -n s/oid.sha256://p)'
echo '*.csv filter=lfs' >.gitattributes; seq 30 >d.csv; `
)

// Each case commits a state, primes, makes a change, and compares with both the commit and the baseline.
func TestChangesAreReportedAsWhatTheyAre(t *testing.T) {
	for _, c := range []struct {
		name, before, change, want string
		sinceLastPrime             string // if it is not want; "-" for nothing
	}{
		{name: "mode", change: "chmod +x a.txt", want: "modified a.txt (mode 644 → 755)"},
		{name: "mode and text", before: "chmod +x a.txt", change: "chmod -x a.txt; echo b >>a.txt", want: "modified a.txt (+1 -0; mode 755 → 644)"},
		{name: "mode and name", change: "chmod +x a.txt; mv a.txt b.txt", want: "renamed a.txt → b.txt (mode 644 → 755)"},
		{name: "mode that git does not trust", before: "git config core.fileMode false; chmod +x a.txt", change: "echo b >>a.txt", want: "modified a.txt (+1 -0)"},
		{name: "new link", change: "ln -s a.txt l", want: "added l (symbolic link to a.txt)"},
		{name: "retargeted link", before: "ln -s a.txt l", change: "ln -sfn b l", want: "modified l (symbolic link to b; was a symbolic link to a.txt)"},
		{name: "moved link", before: "ln -s a.txt l", change: "mv l m", want: "renamed l → m (symbolic link to a.txt)"},
		{name: "deleted link", before: "ln -s a.txt l", change: "rm l", want: "deleted l (symbolic link to a.txt)"},
		{name: "file to link", change: "ln -sf b a.txt", want: "modified a.txt (symbolic link to b; was a file)"},
		{name: "link to file", before: "ln -s a.txt l", change: "rm l; echo x >l", want: "modified l (+1 -0; was a symbolic link to a.txt)"},
		{name: "folder to link", before: "mkdir d; echo d >d/f", change: "mv d e; ln -s e d", want: "added d (symbolic link to e) | deleted d/f | added e/f (+1 -0)"},
		{name: "oversized edit", before: large, change: "echo x >>big.c", want: "modified big.c (larger than the size limit)"},
		{name: "oversized, only touched", before: large, change: "touch -t 200101010101 big.c"},
		{name: "oversized, moved", before: large, change: "mv big.c huge.c", want: "renamed big.c → huge.c (larger than the size limit)"},
		{name: "oversized, new", change: large, want: "added big.c (larger than the size limit)"},
		{name: "grown past the limit", before: "echo x >big.c", change: large, want: "modified big.c (larger than the size limit)"},
		{name: "shrunk below the limit", before: large, change: "echo x >big.c", want: "modified big.c (+1 -0; was binary or too large)"},
		{name: "file of secrets", before: "echo A=PRIVATE >.env", change: "echo B=1 >>.env", want: "modified .env (holds secrets)", sinceLastPrime: "-"},
		{name: "absent submodule", before: gitlink + "link 1111111111", change: gitlink + "link 2222222222", want: "modified lib (submodule ID → ID)"},
		{
			name: "submodule bump", before: "repo lib", change: "cd lib; echo two >>own.txt; commit",
			want: "modified lib (submodule ID → ID) | modified lib/own.txt (+1 -0)",
		},
		{
			name: "submodule no longer checked out", before: "repo lib", change: "rm -rf lib; mkdir lib",
			sinceLastPrime: "hidden lib/own.txt (submodule that is not checked out)",
		},
		{
			name: "removed submodule", before: "repo lib", change: "git rm -q --cached lib; rm -rf lib",
			want: "deleted lib (submodule at ID)", sinceLastPrime: "deleted lib (submodule at ID) | deleted lib/own.txt",
		},
		{
			name: "sparse", before: "mkdir -p x/y; echo x >x/y/x.txt", change: "git sparse-checkout init --cone",
			sinceLastPrime: "hidden x/y/x.txt (outside the sparse checkout)",
		},
		{name: "LFS", before: likeLFS, change: "echo 31 >>d.csv", want: "modified d.csv (+1 -0)"},
		{name: "LFS, oversized and moved", before: likeLFS + large + "mv big.c big.csv", change: "mv big.csv huge.csv", want: "renamed big.csv → huge.csv (larger than the size limit)"},
		{name: "LFS, moved", before: likeLFS, change: "mv d.csv e.csv", want: "renamed d.csv → e.csv"},
		{
			name: "LFS, not downloaded", before: likeLFS + "git config filter.lfs.smudge cat", change: "echo 31 >>d.csv",
			want: "modified d.csv (the old text is not available)", sinceLastPrime: "modified d.csv (+1 -0)",
		},
		{
			name:   "filter that keeps the size",
			before: "git config filter.r.clean 'tr a-y b-z'; git config filter.r.smudge 'tr b-z a-y'; echo 'c.txt filter=r' >.gitattributes; echo abc >c.txt",
			change: "echo def >>c.txt", want: "modified c.txt (+1 -0)",
		},
		{name: "ignored, then scrubbed", before: private + "echo prod.yml >.ctxpanignore", change: scrubbed, want: "added example.yml (+5 -0)"},
		{name: "ignored, and edited", before: private + "echo prod.yml >.ctxpanignore", change: "echo x >>prod.yml"},
		{
			name: "scrubbed, and its rule removed", before: private + "echo prod.yml >.ctxpanignore", change: scrubbed + "rm .ctxpanignore",
			want: "deleted .ctxpanignore | added example.yml (+5 -0) | deleted prod.yml", sinceLastPrime: "deleted .ctxpanignore | added example.yml (+5 -0)",
		},
		{
			name: "scrubbed in place, and its rule removed", before: private + "echo prod.yml >.ctxpanignore", change: scrubbed + "mv example.yml prod.yml; rm .ctxpanignore",
			want: "deleted .ctxpanignore | modified prod.yml (the old text is not available)", sinceLastPrime: "deleted .ctxpanignore | added prod.yml (+5 -0)",
		},
		{
			name: "scrubbed, and ignored by git", before: private, change: scrubbed + "echo prod.yml >.gitignore",
			want: "added .gitignore (+1 -0) | added example.yml (+5 -0) | deleted prod.yml",
		},
		{
			name: "scrubbed, and newly ignored", before: private, change: scrubbed + "echo prod.yml >.ctxpanignore",
			want: "added .ctxpanignore (+1 -0) | added example.yml (+5 -0)", sinceLastPrime: "added .ctxpanignore (+1 -0) | added example.yml (+5 -0) | deleted prod.yml",
		},
		{
			name: "scrubbed in a submodule", before: "repo lib; (cd lib; " + private + "echo /prod.yml >.ctxpanignore; commit)", change: "cd lib; " + scrubbed,
			want: "added lib/example.yml (+5 -0)",
		},
		{name: "work tree", before: private + "echo /prod.yml >.ctxpanignore", change: "git worktree add -q .agents/feature"},
		{name: "work tree that was added by mistake", change: "git worktree add -q feature; git add -A 2>/dev/null"},
		{
			name: "child repository", change: "repo child; echo two >>child/own.txt; echo x >child/new.txt; echo x >child/hidden.txt; echo hidden.txt >>child/.git/info/exclude",
			want: "added child/new.txt (+1 -0) | modified child/own.txt (+1 -0)", sinceLastPrime: "added child/new.txt (+1 -0) | added child/own.txt (+2 -0)",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := newProject(t)
			p.sh("git init -q; echo a >a.txt; git add a.txt\n" + c.before + "\ncommit")
			p.deliver(prime.Request{}, 0)
			p.checkSince("HEAD", "")
			p.sh(c.change)
			p.checkSince("HEAD", c.want)
			want := strings.TrimPrefix(cmp.Or(c.sinceLastPrime, c.want), "-")
			p.checkText("prime", p.deliver(prime.Request{}, 0).Pack.Text, want)
			p.checkText("the next prime", p.deliver(prime.Request{}, 0).Pack.Text, "")
			if c.name == "child repository" {
				return // a commit would make it a submodule
			}
			p.sh("commit")
			p.checkSince("HEAD~1", c.want)
		})
	}
}

func TestLFSContentComesFromTheLocalStore(t *testing.T) {
	p, content := newProject(t), "one\ntwo\n"
	id := fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
	pointer := "version https://git-lfs.github.com/spec/v1\noid sha256:" + id + "\nsize 8\n"
	p.write("d.csv", pointer)
	p.sh("git init -q; echo '*.csv filter=lfs' >.gitattributes; commit")
	p.write(filepath.Join(".git/lfs/objects", id[:2], id[2:4], id), content)
	p.write("d.csv", content+"three\n")
	p.checkSince("HEAD", "modified d.csv (+1 -0)")
	p.write("d.csv", strings.Replace(pointer, "size 8", "size 9", 1))
	p.checkSince("HEAD", "modified d.csv (+1 -1; Git LFS pointer)")
}

func TestPartialClones(t *testing.T) {
	origin := newProject(t)
	origin.sh(`git init -q; git config uploadpack.allowFilter true; git config uploadpack.allowAnySHA1InWant true
		mkdir x; echo a >a.txt; echo kept >kept.txt; echo x >x/x.txt; echo gone >x/gone.txt; commit
		echo b >>a.txt; echo y >>x/x.txt; rm x/gone.txt; echo new >x/new.txt; git add -A; git commit -qm 'Count the walruses'`)
	const sparseChanges = "deleted x/gone.txt | added x/new.txt (outside the sparse checkout) | modified x/x.txt (outside the sparse checkout)"
	for _, c := range []struct{ filter, then, want string }{
		{"blob:none", "", "modified a.txt (the old text is not available) | modified kept.txt (+1 -0) | deleted x/gone.txt | added x/new.txt (+1 -0) | modified x/x.txt (the old text is not available)"},
		{"blob:none --no-checkout", "git sparse-checkout init --cone; git read-tree -mu HEAD", "modified a.txt (the old text is not available) | modified kept.txt (+1 -0) | " + sparseChanges},
		{"tree:0", "", "note: this partial clone lacks the files of commit ID, so only its uncommitted changes are shown | modified kept.txt (+1 -0)"},
	} {
		t.Run(c.filter, func(t *testing.T) {
			p := newProject(t)
			p.sh(fmt.Sprintf("git clone -q --filter=%s file://%s .\n%s", c.filter, origin.root, c.then))
			packs, _ := filepath.Glob(filepath.Join(p.root, ".git/objects/pack/*"))
			overview := p.deliver(prime.Request{}, 4000).Pack.Text
			if strings.Contains(overview, "note: outside the sparse checkout: x/\n") != (c.then != "") {
				t.Error(overview)
			}
			p.sh("echo more >>kept.txt")
			p.checkText("prime", p.deliver(prime.Request{}, 0).Pack.Text, "modified kept.txt (+1 -0)")
			p.checkSince("HEAD~1", c.want)
			e := p.open()
			defer e.Close()
			p.must(e.With(t.Context(), func(snapshot *index.Snapshot) error {
				if commits := snapshot.History().Commits; len(commits) != 2 || commits[0].Subject != "Count the walruses" {
					t.Errorf("the history is %v", commits)
				}
				return nil
			}))
			if after, _ := filepath.Glob(filepath.Join(p.root, ".git/objects/pack/*")); !slices.Equal(packs, after) {
				t.Error("objects were fetched")
			}
			if c.then == "" { // no cached answer may outlive the fetch
				p.sh("git diff HEAD~1")
				p.checkSince("HEAD~1", "modified a.txt (+1 -0) | modified kept.txt (+1 -0) | deleted x/gone.txt | added x/new.txt (+1 -0) | modified x/x.txt (+1 -0)")
			}
		})
	}
}

func TestPlainFolderOfRepositories(t *testing.T) {
	p := newProject(t)
	p.sh(`repo api; repo web; echo loose >notes.txt; echo '*.log' >.gitignore; echo PRIVATE >api/run.log
		(cd api; git worktree add -q ../api-feature; git checkout -qb topic; echo new >new.txt; git add new.txt; git commit -qm New)
		(cd web; git branch -m trunk; echo two >>own.txt; echo PRIVATE | tee a.txt >b.txt; echo a.txt >>.git/info/exclude; echo /b.txt >.ctxpanignore)`)
	const uncommitted = "added web/.ctxpanignore (+1 -0) | modified web/own.txt (+1 -0)"
	p.checkSince("HEAD", uncommitted)
	p.checkSince("main", "added api/new.txt (+1 -0) | "+uncommitted)
	notes := p.prime(prime.Request{Since: "main"}, pack.Options{}).Pack.Notes
	if got := strings.Join(notes, "\n"); !strings.Contains(got, "web cannot be compared with main") || !strings.Contains(got, "2 files outside any repository") {
		t.Errorf("notes: %q", notes)
	}
	if text := p.deliver(prime.Request{}, 0).Pack.Text; strings.Contains(text, "PRIVATE") || strings.Contains(text, "api-feature") {
		t.Error(text)
	}
	p.sh("cd web; commit") // the files stay as they are, so only the child's HEAD tells the cached answer from the new one
	p.checkSince("HEAD", "")
	time.Sleep(50 * time.Millisecond) // once all stamps are trusted, an edit is found without a new listing
	p.checkSince("HEAD", "")
	p.sh("echo three >>web/own.txt")
	p.checkSince("HEAD", "modified web/own.txt (+1 -0)")
	e := p.open()
	defer e.Close()
	if bases := e.Bases(t.Context()); !slices.ContainsFunc(bases, func(base prime.Base) bool { return base.Since == "HEAD" }) {
		t.Errorf("the app offers only %v", bases)
	}
}

func TestSubmoduleThatLacksTheOldCommit(t *testing.T) {
	p := newProject(t)
	p.sh("git init -q; " + gitlink + "link 1111111111; commit; repo lib; echo two >>lib/own.txt")
	p.checkSince("HEAD", "note: the repository lib lacks the files of commit ID, so only its uncommitted changes are shown | "+
		"modified lib (submodule ID → ID) | modified lib/own.txt (+1 -0)")
}

// The baseline was written before modes, links and oversized files were recorded.
func TestReleasedBaselineOpensWhole(t *testing.T) {
	stored, err := os.ReadFile("testdata/baseline-1.0.json")
	p := newProject(t)
	p.must(err)
	p.sh("git init -q; seq 3 >a.txt; echo 'echo hi' >run.sh; chmod +x run.sh; printf '\\0\\1' >logo.png; ln -s a.txt l; " + large + "commit; touch -h -t 200101010101 l big.c")
	p.write(".prime-cache.json", string(stored))
	p.sh("echo 4 >>a.txt")
	p.checkText("prime", p.deliver(prime.Request{}, 0).Pack.Text, "modified a.txt (+1 -0)")
	p.sh("chmod -x run.sh; rm l; echo x >>big.c")
	p.checkText("the next prime", p.deliver(prime.Request{}, 0).Pack.Text,
		"modified big.c (larger than the size limit) | deleted l (symbolic link to a.txt) | modified run.sh (mode 755 → 644)")
}
