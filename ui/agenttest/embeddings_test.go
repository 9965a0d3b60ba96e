package agenttest

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"ctxpan/index/embed/embedtest"
)

// embeds is an endpoint whose model knows that burglars and locks belong together.
func embeds(w http.ResponseWriter, r *http.Request, body string) {
	r.Body = io.NopCloser(strings.NewReader(body))
	embedtest.Serve(w, r)
}

func TestTextsAreEmbeddedWithTheirPrefixes(t *testing.T) {
	p := shop(t)
	t.Setenv("CTXPAN_MODEL", "")
	server := p.serve(embeds)
	askedWith := func(settings string) string {
		p.configure(`"embeddings_url": %s, `+settings, server.URL)
		p.report("deter burglars")
		return first(server.heard())
	}
	p.has(askedWith(`"embeddings_model": "other"`), `["deter burglars"`, `"auth login`)
	const nomic = `"embeddings_model": "nomic-embed-text:latest"`
	p.has(askedWith(nomic), `["search_query: deter burglars"`, `"search_document: auth login`)
	p.has(askedWith(nomic+`, "embeddings_query_prefix": "find: "`), `["find: deter burglars"`, "!auth login")
	p.has(askedWith(nomic+`, "embeddings_document_prefix": ""`), `["search_query: deter burglars"`, `"auth login`)
}

func TestNotesAreRankedByMeaningToo(t *testing.T) {
	p := indexedShop(t)
	t.Setenv("CTXPAN_MODEL", "")
	const task = "burglars guess the login password"
	p.write("AGENTS.md", "- Accounts stay locked for a day; ask with "+secret+"\n- Invoices round down.\n")
	p.memory("private.md", "- The back door is never locked.\n")
	p.has(p.prompt(task), "[code auth/login.go", "!stay locked")
	server := p.serve(embeds)
	p.configure(`"embeddings_url": %s`, server.URL)
	p.has(p.prompt(task), "stay locked", "!Invoices")
	p.has(first(server.heard()), "!back door", "!"+secret)
}
