package embed

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ctxpan/cache"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return data
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one with %q", err, part)
	}
}

func isolate(t testing.TB) (home string) {
	home = t.TempDir()
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "HF_") || name == "HUGGINGFACE_HUB_CACHE" || name == "XDG_CACHE_HOME" {
			t.Setenv(name, "")
		}
	}
	t.Setenv("HOME", home)
	t.Setenv("CTXPAN_CACHE_DIR", filepath.Join(home, "ctxpan"))
	return home
}

func open(t testing.TB, dir string) *Static {
	t.Helper()
	model, err := Open(dir)
	must(t, err)
	t.Cleanup(model.Close)
	return model
}

// cosine takes two zero vectors to agree.
func cosine(a, b []float32) float64 {
	var ab, aa, bb float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	if aa+bb == 0 {
		return 1
	}
	return ab / max(math.Sqrt(aa*bb), 1e-300)
}

func TestVectorsAgreeWithModel2Vec(t *testing.T) {
	isolate(t)
	var expected struct {
		Texts   []string
		Vectors map[string][][]float32
	}
	must(t, json.Unmarshal(read(t, "testdata/expected.json"), &expected))
	for _, name := range []string{"plain", "mapped", "plain", "mapped"} { // compiled, and then from the cache
		model := open(t, filepath.Join("testdata", name))
		for i, text := range expected.Texts {
			if got := cosine(model.Vector(text), expected.Vectors[name][i]); got < 0.9999 {
				t.Errorf("%s: cosine %.4f for %.60q", name, got, text)
			}
		}
	}
}

func TestIdentifiersAreCutIntoWords(t *testing.T) {
	for text, want := range map[string]string{
		"parseHTTPHeader(max_age)": "parse HTTP Header(max age)",
		"self.__init__ _":          "self. init ",
		"utf8 URLs":                "utf 8 URLs",
		"Café größeWert 日本":        "Café größe Wert 日本",
	} {
		if got := splitIdentifiers(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestAPathAndNamesCountInALongRegion(t *testing.T) {
	isolate(t)
	model, line := open(t, "testdata/plain"), "return the value\n"
	for _, heading := range [][2]string{{"user login", ""}, {"", "userLogin"}} {
		vectors, err := model.Embed(t.Context(), []string{
			"user login", Passage("", "", line), Passage(heading[0], heading[1], line), Passage(heading[0], heading[1], strings.Repeat(line, 2000)),
		})
		must(t, err)
		bare, short, long := cosine(vectors[0], vectors[1]), cosine(vectors[0], vectors[2]), cosine(vectors[0], vectors[3])
		if long < bare+0.1 || math.Abs(long-short) > 0.001 {
			t.Errorf("%q: cosine %.3f without it, %.3f in a short region, %.3f in a long one", heading, bare, short, long)
		}
	}
}

func TestOpenNoticesDamageAndChange(t *testing.T) {
	isolate(t)
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/plain")))
	first := open(t, dir)
	images, err := cache.Folder("models", imageVersion)
	must(t, err)
	path := filepath.Join(images, cache.NewestFirst(images)[0].Name())
	image := read(t, path)
	for _, damaged := range [][]byte{nil, image[:len(image)/2], slices.Concat(image[:len(image)/2], make([]byte, len(image)-len(image)/2))} {
		must(t, cache.WriteFile(path, damaged))
		if !slices.Equal(open(t, dir).Vector("user login"), first.Vector("user login")) || !bytes.Equal(read(t, path), image) {
			t.Errorf("an image damaged to %d bytes was not rebuilt", len(damaged))
		}
	}
	for _, name := range []string{tokenizerFile, weightsFile} {
		must(t, os.WriteFile(filepath.Join(dir, name), read(t, "testdata/mapped", name), 0o600))
	}
	if second := open(t, dir); second.ID() == first.ID() || second.Dimensions != 16 {
		t.Error("the folder's new model was not noticed")
	}
}

func TestUnfitModelsAreRefused(t *testing.T) {
	tokenizer, weights := read(t, "testdata/plain", tokenizerFile), read(t, "testdata/plain", weightsFile)
	with := func(data []byte, old, replacement string) []byte {
		return bytes.Replace(data, []byte(old), []byte(replacement), 1)
	}
	for want, files := range map[string][2][]byte{
		"uses Unigram where only WordPiece":          {with(tokenizer, `"WordPiece"`, `"Unigram"`), weights},
		"uses Metaspace where only BertPreTokenizer": {with(tokenizer, `"BertPreTokenizer"`, `"Metaspace"`), weights},
		"uses nothing where only BertNormalizer":     {with(tokenizer, `"normalizer"`, `"other"`), weights},
		"tokenizer.json: it is cut short":            {tokenizer[:500], weights},
		"model.safetensors: it is cut short":         {tokenizer, weights[:500]},
		"is not a safetensors file":                  {tokenizer, []byte("version https://git-lfs.github.com/spec/v1\n")},
		"not a Model2Vec model":                      {tokenizer, with(weights, "embeddings", "layer.bias")},
		`unsupported type "U16"`:                     {tokenizer, with(weights, "F16", "U16")},
		"does not fit its shape":                     {tokenizer, with(weights, "F16", "F32")},
		"does not match the tokenizer":               {read(t, "testdata/mapped", tokenizerFile), weights},
		"out of range":                               {tokenizer, slices.Concat(weights[:len(weights)-2], []byte{0, 0x7e})},
	} {
		_, err := compile(files[0], files[1])
		wantError(t, err, want)
	}
	_, err := compile(slices.Concat([]byte("\ufeff"), tokenizer, []byte("\r\n")), weights)
	must(t, err)
}

func FuzzModelFiles(f *testing.F) {
	for _, dir := range []string{"testdata/plain", "testdata/mapped"} {
		f.Add(read(f, dir, tokenizerFile), read(f, dir, weightsFile), "def café(user): pull request \xff->")
	}
	f.Fuzz(func(t *testing.T, tokenizer, weights []byte, text string) {
		image, err := compile(tokenizer, weights)
		if err != nil {
			return
		}
		model, err := fromImage(image)
		must(t, err)
		vector := model.Vector(splitIdentifiers(text))
		if got := cosine(vector, vector); math.IsNaN(got) {
			t.Errorf("%q gives %v", text, vector)
		}
	})
}

func randomVector(random *rand.Rand, dimensions int) []float32 {
	vector := make([]float32, dimensions)
	for i := range vector {
		vector[i] = float32(random.NormFloat64())
	}
	return vector
}

func TestCompressedCosinesAreClose(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, dimensions := range []int{1, 30, 256, MaxDimensions} {
		ones := slices.Repeat([]float32{1}, dimensions) // the largest dot product
		vectors := [][]float32{ones, randomVector(random, dimensions), randomVector(random, dimensions), make([]float32, dimensions)}
		rows, scales, got := make([]byte, len(vectors)*dimensions), make([]float32, len(vectors)), make([]float32, len(vectors))
		for i, vector := range vectors {
			scales[i] = Compress(rows[i*dimensions:][:dimensions], vector)
		}
		for _, query := range vectors[:3] {
			NewQuery(query).Cosines(got, rows, scales)
			for i, vector := range vectors {
				if want := cosine(query, vector); !(math.Abs(float64(got[i])-want) < 0.005) {
					t.Errorf("%d dimensions, row %d: %.4f, want %.4f", dimensions, i, got[i], want)
				}
			}
		}
	}
}

// benchmarkModel is the folder in CTXPAN_MODEL, or else a tiny model.
func benchmarkModel(b *testing.B) string {
	isolate(b)
	if _, err := Stamp(os.Getenv("CTXPAN_MODEL")); err == nil {
		return os.Getenv("CTXPAN_MODEL")
	}
	return "testdata/plain"
}

func BenchmarkOpen(b *testing.B) {
	dir := benchmarkModel(b)
	open(b, dir)
	for b.Loop() {
		must(b, check(dir))
	}
}

func BenchmarkEmbed(b *testing.B) {
	model, source := open(b, benchmarkModel(b)), string(read(b, "compile.go"))
	var texts []string
	for lines := range slices.Chunk(slices.Collect(strings.Lines(source)), 20) {
		texts = append(texts, strings.Join(lines, ""))
	}
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		_, err := model.Embed(b.Context(), texts)
		must(b, err)
	}
}

func BenchmarkScan50000Regions(b *testing.B) {
	const regions, dimensions = 50_000, 256
	query, rows := NewQuery(randomVector(rand.New(rand.NewPCG(1, 2)), dimensions)), bytes.Repeat([]byte{1}, regions*dimensions)
	scales, cosines := make([]float32, regions), make([]float32, regions)
	for b.Loop() {
		query.Cosines(cosines, rows, scales)
	}
}
