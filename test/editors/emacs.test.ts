import { expect, test } from "vitest";
import { run } from "../support/process.ts";
import { documentedSetup, editorHome } from "./documented.ts";

// A batch run has no command loop, so the script runs the hook in which Eglot connects, and starts Flymake.
const SCRIPT = `
(defun visit (name)
  (find-file name)
  (run-hooks 'post-command-hook))
(visit "note.txt")
(with-timeout (90 (error "No finding came"))
  (while (not (flymake-diagnostics))
    (flymake-start)
    (accept-process-output nil 0.2)))
(princ (format "%s\\n" (flymake-diagnostic-text (car (flymake-diagnostics)))))
(dolist (name '("paper.tex" "plan.org"))
  (visit name)
  (princ (format "%s %s %s\\n" name (eglot-managed-p) (string-match-p "nlmspell" (format "%S" (eglot--lookup-mode major-mode))))))
`;

test("Eglot checks plain text, and leaves the modes that derive from it to their own servers", async () => {
  const home = editorHome({
    "init.el": documentedSetup("elisp"),
    "script.el": SCRIPT,
    "nlmspell.toml": 'model = "ngram"',
    "note.txt": "We recieve mail.\n",
    "paper.tex": "We recieve mail.\n",
    "plan.org": "We recieve mail.\n",
  });
  await run("git", ["init", "--quiet"], home);
  const args = ["--batch", "--funcall", "package-initialize", "--load", "init.el", "--load", "script.el"];
  const { code, stdout, stderr } = await run("emacs", args, home);
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/'recieve': did you mean 'receive'\?\npaper.tex nil nil\nplan.org nil nil\n$/);
});
