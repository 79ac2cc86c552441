// Made by generate_protocol.mjs.

type Settings = { avatarsFolder?: string; cacheMegabytes?: number; gameTextureSizes?: Array<{ game: string; maxTextureSize: number }>; maxTextureSize?: number; steamRoot?: string; studiomdl?: string; threads?: number; toolSeconds?: number; wine?: string; winePrefix?: string; workspaceRoot?: string };

export type JobEvent = { error?: { code: string; message: string }; items?: { done: number; item: string; total: number }; job: number; result?: unknown; seconds?: number; seq: number; state?: "queued" | "running" | "succeeded" | "failed" | "canceled"; step?: { count: number; name: string; number: number }; summary?: string; type: "step" | "items" | "summary" | "warning" | "final"; warning?: { code: string; message: string; subject: string } };

export interface Methods {
  "import.map": {
    params: { map: string; pick?: string; noProps?: boolean; luxelScale?: number; out?: string; format?: "pallet" | "glb"; maxTextureSize?: number; rebuild?: boolean; game?: string; mount?: Array<string>; cwd?: string; settings?: Settings };
    result: { job: number };
    job: { files: { kept: number; removed: number; unchanged: number; written: number }; map: string; missing?: string; pallets: Array<string>; report: string; timings: Array<{ seconds: number; step: string }>; warnings: number };
  };
  "import.model": {
    params: { path: string; morePaths?: Array<string>; out?: string; format?: "pallet" | "glb"; maxTextureSize?: number; rebuild?: boolean; game?: string; mount?: Array<string>; cwd?: string; settings?: Settings };
    result: { job: number };
    job: { failed: number; files: { kept: number; removed: number; unchanged: number; written: number }; items: Array<{ file: string; model?: { bones: number; clips: number; morphs: number; skins: number; triangles: number; vertices: number }; name: string }>; missing?: string; pallets: Array<string>; timings: Array<{ seconds: number; step: string }>; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "import.material": {
    params: { path: string; morePaths?: Array<string>; out?: string; format?: "pallet" | "glb"; maxTextureSize?: number; rebuild?: boolean; game?: string; mount?: Array<string>; cwd?: string; settings?: Settings };
    result: { job: number };
    job: { failed: number; files: { kept: number; removed: number; unchanged: number; written: number }; items: Array<{ file: string; model?: { bones: number; clips: number; morphs: number; skins: number; triangles: number; vertices: number }; name: string }>; missing?: string; pallets: Array<string>; timings: Array<{ seconds: number; step: string }>; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "export.avatar": {
    params: { avatar: string; out?: string; rig?: string; pick?: string; rebuild?: boolean; noShare?: boolean; proportions?: "own" | "hl2"; fit?: "hips" | "eyes"; springBones?: boolean; stillBones?: Array<string>; hands?: boolean; npcs?: boolean; expressions?: boolean; bodyGroups?: Array<string>; blood?: Record<string, "on" | "off" | "proxy">; bloodSplatBudget?: number; bloodProxySplat?: number; bloodTinyMesh?: number; jiggleStableFrameRate?: number; jiggleSafetyStop?: number; compiler?: "auto" | "studiomdl" | "native"; game?: string; sources?: string; programs?: string; cwd?: string; settings?: Settings };
    result: { job: number };
    job: { adjustments: Array<string>; ankle: number; blood: Array<{ choice: "on" | "off" | "proxy"; mesh: string; proxyTriangles: number; reason: string; replacedTriangles: number }>; bodyGroups: Array<string>; bones: number; compiler: "auto" | "studiomdl" | "native"; compilerReason: string; flexes: Array<string>; gma: string; hands?: string; hash: string; hipRatio: number; id: string; jigglebones: number; license: Record<string, string>; materials: number; model: string; name: string; npc?: string; renamedBones: Record<string, string>; reused: boolean; rig: Record<string, string>; scale: number; triangles: number; warnings: Array<{ code: string; message: string; subject: string }>; worstSplat: number; worstSplatBefore: number };
  };
  "compile.model": {
    params: { path: string; out?: string; compiler?: "auto" | "studiomdl" | "native"; game?: string; sources?: string; programs?: string; cwd?: string; settings?: Settings };
    result: { job: number };
    job: { bones: number; compiler: "auto" | "studiomdl" | "native"; compilerReason: string; files: Array<string>; triangles: number };
  };
  "convert.level": {
    params: { file?: string; out?: string; format?: "mcedit" | "sponge" | "sponge3" | "litematic" | "structure" | "vmf" | "glb"; preview?: string; list?: boolean; info?: boolean; explain?: boolean; alias?: "vmf2mc" | "pk32mc" | "t3d2mc" | "map2mc" | "rbxl2mc" | "wad2mc" | "bsp2mc" | "cod2mc" | "build2mc" | "halo2mc" | "mc2source"; scale?: number; bounds?: string; maxCells?: number; mirror?: boolean; flip?: boolean; liquids?: "solid" | "skip"; water?: "solid" | "skip"; noLights?: boolean; profile?: "css" | "dev" | "gmod"; dumpMaterials?: boolean; maxHeight?: number; map?: string; bsp?: number; noSlabs?: boolean; shell?: number; noShell?: boolean; pad?: number; blocks?: string; palette?: string; nodrawBlock?: string; defaultBlock?: string; rockBlock?: string; clip?: boolean; tools?: boolean; includeTools?: boolean; sky?: boolean; skyOpen?: boolean; noSkyOpen?: boolean; skybox?: boolean; worldOnly?: boolean; noEntities?: boolean; movers?: boolean; noProps?: boolean; noSurfaceMaterials?: boolean; maxTiles?: number; world?: "solid" | "empty"; alpha?: number; noCollide?: boolean; art?: Array<string>; sprites?: boolean; spritesBlocking?: boolean; spriteThickness?: number; materials?: string; resourcePack?: string; detail?: "auto" | "all" | "none"; detailMin?: number; texscale?: number; lightmap?: number; skyName?: string; spawns?: number; slabs?: "half" | "full"; stairs?: "steps" | "slab" | "full"; noSkybox?: boolean; noNodraw?: boolean; obj?: boolean; force?: boolean; game?: string; mount?: Array<string>; cwd?: string; settings?: Settings };
    result: { job: number };
    job: { blockCounts: Record<string, number>; blocks: number; brushes?: number; files: Array<string>; kind: string; limits: Record<string, { count: number; most: number }>; maps: Array<string>; materialTable: Record<string, Record<string, string>>; materials: Record<string, string>; name: string; notes: Array<string>; origin?: Array<number>; out?: string; preview?: string; scale: number; size: Array<number>; skipped: Record<string, number>; slabs: number; stairs: number; substituted: Record<string, number>; unknown: Record<string, number>; unmatched: Array<string>; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "sample.create": {
    params: { out?: string; cwd?: string; settings?: Settings };
    result: { job: number };
    job: { avatar: string; game: string; map: string; workspace: string };
  };
  "list.games": {
    params: { cwd?: string; settings?: Settings };
    result: { games: Array<{ alias: string; appId?: number; folder: string; id: string; title: string }>; libraries: Array<string>; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "list.maps": {
    params: { all?: boolean; game?: string; mount?: Array<string>; cwd?: string; settings?: Settings };
    result: { layers: number; maps: Array<{ addonTitle?: string; category: string; hidden: boolean; layer: string; name: string; size: number; source: "stock" | "workshop" | "local"; thumbnail?: string; thumbnailLayer?: string; version?: number }>; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "list.avatars": {
    params: { cwd?: string; settings?: Settings };
    result: { avatars: Array<{ file: string; gma?: string; hash?: string; id: string; name: string; request?: unknown; shared: boolean; state: "notExported" | "outdated" | "exported" }>; folder: string; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "list.imports": {
    params: { out?: string; cwd?: string; settings?: Settings };
    result: { importerVersion: number; imports: Array<{ file: string; game?: string; importerVersion: number; name: string; pallet?: string; reason?: "importer" | "map" | "content" | "output"; request?: unknown; sourcesChecked: boolean; stale: boolean }>; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "list.files": {
    params: { path?: string; game?: string; mount?: Array<string>; cwd?: string; settings?: Settings };
    result: { files: Array<{ layer: string; path: string; size: number }>; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "files.which": {
    params: { path: string; game?: string; mount?: Array<string>; cwd?: string; settings?: Settings };
    result: { layers: Array<{ layer: string; location: string; owner: string; size: number; wins: boolean }>; path: string; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "files.read": {
    params: { path: string; game?: string; mount?: Array<string>; cwd?: string; settings?: Settings; offset?: number };
    result: { base64: string; revision: string; size: number; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "files.extract": {
    params: { path?: string; game?: string; mount?: Array<string>; cwd?: string; settings?: Settings; out?: string };
    result: { job: number };
    job: { files: { kept: number; removed: number; unchanged: number; written: number }; out: string; unreadable: number };
  };
  "play.run": {
    params: { map: string; seed?: number; team?: number; cwd?: string; settings?: Settings; script?: string; steps?: unknown };
    result: { job: number };
    job: { effects: Array<{ id: string; kind: "teleport" | "setVelocity" | "addVelocity" | "damage" | "death" | "broken" | "burst" | "message" | "fade" | "shake" | "stopShake" | "ambience"; object: string; time: number; value?: unknown }>; events: Array<{ id: string; object: string; output: string; time: number; value?: unknown }>; movers?: Record<string, { position: Array<number>; rotation: Array<number> }>; objects: Array<{ alive: boolean; brightness?: number; clip?: { name: string; rate: number; time: number }; collides: boolean; color: Array<number>; copyOf?: string; id: string; name: string; position: Array<number>; rotation: Array<number>; scale: number; skin: number; visible: boolean }>; player: { ambience?: string; gravity: number; health: number; name: string; pitch: number; position: Array<number>; push: Array<number>; yaw: number }; session?: number; sounds: Array<{ action: "play" | "change" | "stop"; fade: number; file?: string; id: string; loop?: Array<number>; loops: boolean; object: string; pitch: number; position?: Array<number>; range: number; sound: string; time: number; voice: number; volume: number }>; time: number; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "play.open": {
    params: { map: string; seed?: number; team?: number; cwd?: string; settings?: Settings };
    result: { effects: Array<{ id: string; kind: "teleport" | "setVelocity" | "addVelocity" | "damage" | "death" | "broken" | "burst" | "message" | "fade" | "shake" | "stopShake" | "ambience"; object: string; time: number; value?: unknown }>; events: Array<{ id: string; object: string; output: string; time: number; value?: unknown }>; movers?: Record<string, { position: Array<number>; rotation: Array<number> }>; objects: Array<{ alive: boolean; brightness?: number; clip?: { name: string; rate: number; time: number }; collides: boolean; color: Array<number>; copyOf?: string; id: string; name: string; position: Array<number>; rotation: Array<number>; scale: number; skin: number; visible: boolean }>; player: { ambience?: string; gravity: number; health: number; name: string; pitch: number; position: Array<number>; push: Array<number>; yaw: number }; session?: number; sounds: Array<{ action: "play" | "change" | "stop"; fade: number; file?: string; id: string; loop?: Array<number>; loops: boolean; object: string; pitch: number; position?: Array<number>; range: number; sound: string; time: number; voice: number; volume: number }>; time: number; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "play.step": {
    params: { session: number; position?: Array<number>; velocity?: Array<number>; yaw?: number; pitch?: number; use?: boolean; steps?: unknown; seconds?: number; cwd?: string; settings?: Settings };
    result: { effects: Array<{ id: string; kind: "teleport" | "setVelocity" | "addVelocity" | "damage" | "death" | "broken" | "burst" | "message" | "fade" | "shake" | "stopShake" | "ambience"; object: string; time: number; value?: unknown }>; events: Array<{ id: string; object: string; output: string; time: number; value?: unknown }>; movers?: Record<string, { position: Array<number>; rotation: Array<number> }>; objects: Array<{ alive: boolean; brightness?: number; clip?: { name: string; rate: number; time: number }; collides: boolean; color: Array<number>; copyOf?: string; id: string; name: string; position: Array<number>; rotation: Array<number>; scale: number; skin: number; visible: boolean }>; player: { ambience?: string; gravity: number; health: number; name: string; pitch: number; position: Array<number>; push: Array<number>; yaw: number }; session?: number; sounds: Array<{ action: "play" | "change" | "stop"; fade: number; file?: string; id: string; loop?: Array<number>; loops: boolean; object: string; pitch: number; position?: Array<number>; range: number; sound: string; time: number; voice: number; volume: number }>; time: number; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "play.close": {
    params: { session: number };
    result: {  };
  };
  "list.jobs": {
    params: {  };
    result: { jobs: Array<{ error?: { code: string; message: string }; id: number; lastSeq: number; method: string; result?: unknown; seconds: number; state: "queued" | "running" | "succeeded" | "failed" | "canceled"; step?: { count: number; name: string; number: number }; title: string }> };
  };
  "progress.get": {
    params: { job: number; after?: number };
    result: { events: Array<{ error?: { code: string; message: string }; items?: { done: number; item: string; total: number }; job: number; result?: unknown; seconds?: number; seq: number; state?: "queued" | "running" | "succeeded" | "failed" | "canceled"; step?: { count: number; name: string; number: number }; summary?: string; type: "step" | "items" | "summary" | "warning" | "final"; warning?: { code: string; message: string; subject: string } }>; job: { error?: { code: string; message: string }; id: number; lastSeq: number; method: string; result?: unknown; seconds: number; state: "queued" | "running" | "succeeded" | "failed" | "canceled"; step?: { count: number; name: string; number: number }; title: string } };
  };
  "progress.subscribe": {
    params: { job?: number; after?: number; all?: boolean };
    result: { jobs: Array<{ error?: { code: string; message: string }; id: number; lastSeq: number; method: string; result?: unknown; seconds: number; state: "queued" | "running" | "succeeded" | "failed" | "canceled"; step?: { count: number; name: string; number: number }; title: string }> };
  };
  "job.cancel": {
    params: { job: number };
    result: { error?: { code: string; message: string }; id: number; lastSeq: number; method: string; result?: unknown; seconds: number; state: "queued" | "running" | "succeeded" | "failed" | "canceled"; step?: { count: number; name: string; number: number }; title: string };
  };
  "addon.install": {
    params: { game?: string; cwd?: string; settings?: Settings };
    result: { folder: string; games: Array<string>; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "addon.uninstall": {
    params: { game?: string; cwd?: string; settings?: Settings };
    result: { folder: string; games: Array<string>; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "addon.share": {
    params: { avatar: string; shared?: boolean; cwd?: string; settings?: Settings };
    result: { id: string; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "studio.open": {
    params: { out?: string; game?: string; exports?: string; programs?: string; cwd?: string; settings?: Settings };
    result: { link: string };
  };
  "daemon.doctor": {
    params: { programs?: string; cwd?: string; settings?: Settings };
    result: { findings: Array<{ advice?: string; detail: string; found: boolean; subject: string }>; warnings: Array<{ code: string; message: string; subject: string }> };
  };
  "daemon.status": {
    params: {  };
    result: { build: string; home: string; pid: number; port: number; queuedJobs: number; runningJobs: number; stopping: boolean; uptimeSeconds: number; version: string };
  };
  "daemon.shutdown": {
    params: { ifIdle?: boolean };
    result: { canceledJobs: number; stopped: boolean };
  };
  "rpc.discover": {
    params: {  };
    result: unknown;
  };
}
