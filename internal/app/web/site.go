package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"crownhead/internal/app/web/api"
	"crownhead/internal/sys/files"
	"crownhead/openings"
)

// The files in which the static site differs from the served page. page/backend/program.js names them too.
const (
	backendFile   = "web/page/backend/choice.js"
	engineFile    = "engine/engine.bin" // WebAssembly in gzip, under a name that no host takes for its own to unpack
	goRuntimeFile = "engine/wasm_exec.js"
	dataListFile  = "engine/files.json"
	engineFolder  = "engine"
	dataExtension = ".bin" // some hosts serve no file whose extension they do not know
)

// A data file of fewer bytes than this, such as a supply of exercises, comes with the first visit.
const smallFile = 16 << 10

// The first move waits for the book, so the site's books are cut to this size, about 120 KB.
const siteBookPositions = 4000

const siteBackend = "export * from \"./standalone.js\";\n"

// dataFolders hold what the program embeds, and the site fetches for each variant. The most needed comes first.
var dataFolders = []string{"internal/app/lessons/supply", "eval/weights", "openings/books", "search/endgame/data"}

// WriteSite writes the page as a static site. It needs the go command, and the source as the working folder.
func WriteSite(ctx context.Context, folder string) error {
	if err := checkSiteFolder(folder); err != nil {
		return err
	}
	contents, err := pageContents()
	if err != nil {
		return err
	}
	contents[backendFile] = []byte(siteBackend)
	if err := addEngine(ctx, contents); err != nil {
		return err
	}
	data, err := addData(ctx, contents)
	if err != nil {
		return err
	}
	serviceWorker, err := completeServiceWorker(contents, data)
	if err != nil {
		return err
	}
	for address, content := range contents {
		file := filepath.Join(folder, filepath.FromSlash(address))
		if err := os.MkdirAll(filepath.Dir(file), fs.ModePerm); err != nil {
			return fmt.Errorf("cannot make the folder %q: %w", filepath.Dir(file), files.Cause(err))
		}
		if err := files.WriteFile(file, content); err != nil {
			return err
		}
	}
	// It comes last, since it tells browsers that there is a new version.
	return files.WriteFile(filepath.Join(folder, serviceWorkerFile), serviceWorker)
}

// completeServiceWorker takes the service worker out of the contents, and returns it with the list of all the rest.
func completeServiceWorker(contents map[string][]byte, data []string) ([]byte, error) {
	script := contents[serviceWorkerFile]
	delete(contents, serviceWorkerFile)
	hashes := map[string]string{}
	var program []string
	for _, address := range slices.Sorted(maps.Keys(contents)) {
		hashes[address] = integrity(contents[address])
		if !slices.Contains(data, address) || len(contents[address]) < smallFile {
			program = append(program, address)
		}
	}
	list, err := json.Marshal(map[string]any{"hashes": hashes, "program": program, "data": data})
	return fmt.Appendf(nil, "self.SITE = %s;\n%s", list, script), err
}

// integrity returns the hash of a file as browsers check it.
func integrity(content []byte) string {
	hash := sha256.Sum256(content)
	return "sha256-" + base64.StdEncoding.EncodeToString(hash[:])
}

// checkSiteFolder keeps us from replacing the index.html of somebody's own site.
func checkSiteFolder(folder string) error {
	if err := os.MkdirAll(folder, fs.ModePerm); err != nil {
		return fmt.Errorf("cannot make the folder %q: %w", folder, files.Cause(err))
	}
	index := filepath.Join(folder, indexFile)
	_, indexErr := os.Stat(index)
	_, engineErr := os.Stat(filepath.Join(folder, engineFile))
	if indexErr == nil && engineErr != nil {
		return fmt.Errorf("%q holds another site: name a new folder", folder)
	}
	return files.CheckWritable(index)
}

func addEngine(ctx context.Context, contents map[string][]byte) error {
	scratch, err := os.MkdirTemp("", "crownhead-site")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // it is the system's to tidy otherwise
	program := filepath.Join(scratch, "engine.wasm")
	_, err = runGo(ctx, "build", "-tags=fetch", "-trimpath", "-ldflags=-s -w", "-o", program, "crownhead/cmd/site/worker")
	if err != nil {
		return err
	}
	wasm, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(wasm)
	if err := errors.Join(err, packer.Close()); err != nil {
		return err
	}
	contents[engineFile] = packed.Bytes()

	goRoot, err := runGo(ctx, "env", "GOROOT")
	if err != nil {
		return err
	}
	contents[goRuntimeFile], err = os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	return err
}

// addData adds the weights, books and databases, and returns their addresses, the most needed first.
// It adds a list of them too, since hosts differ in how they say that a file is missing.
func addData(ctx context.Context, contents map[string][]byte) (addresses []string, err error) {
	source, err := runGo(ctx, "list", "-m", "-f", "{{.Dir}}", "crownhead")
	if err != nil {
		return nil, err
	}
	var names []string
	for _, folder := range dataFolders {
		entries, err := os.ReadDir(filepath.Join(source, folder))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			name := path.Join(path.Base(folder), entry.Name())
			address := path.Join(engineFolder, name+dataExtension)
			names = append(names, name)
			addresses = append(addresses, address)
			contents[address], err = readData(filepath.Join(source, folder, entry.Name()))
			if err != nil {
				return nil, err
			}
		}
	}
	contents[dataListFile], err = json.Marshal(map[string][]string{"files": names, "searches": api.Searches()})
	return addresses, err
}

// readData returns a data file as the site has it.
func readData(name string) ([]byte, error) {
	file, err := os.ReadFile(name)
	if err != nil || filepath.Ext(name) != ".book" {
		return file, err
	}
	book, err := openings.LoadBook(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return book.Trim(siteBookPositions).Encode()
}

// runGo runs the go command for WebAssembly, and returns what it prints.
func runGo(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	var complaint strings.Builder
	command.Stderr = &complaint
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s failed, which must run in Crownhead's source: %w\n%s", args[0], err, complaint.String())
	}
	return strings.TrimSpace(string(output)), nil
}
