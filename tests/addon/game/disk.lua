-- The game's data folder and mounted archives, with its limits on what may be written.
local ffi = require("ffi")
ffi.cdef("int mkdir(const char* path, int mode);")

local root = assert(arg[1], "Name the garrysmod folder.")
local disk = { root = root, mounted = {}, file = {} }

local writable = " txt dat json xml csv dem vcd gma mdl phy vvd vtx ani vtf vmt png jpg jpeg mp3 wav ogg "

function disk.read(path)
  local opened = io.open(root .. "/" .. path, "rb")
  local text = opened and opened:read("*a")
  if opened then opened:close() end
  return text
end

local function inData(name)
  assert(not name:find('[":]') and not name:find("  ") and not name:find("%.%."), "The game refuses " .. name)
  return root .. "/data/" .. name:lower()
end

local function writableInData(name)
  assert(writable:find(" " .. name:match("[^.]*$") .. " ", 1, true), "The game does not write " .. name)
  return inData(name)
end

function disk.file.Read(name, searchPath)
  assert(searchPath == "DATA")
  return disk.read("data/" .. name)
end

function disk.file.Write(name, text)
  local opened = io.open(writableInData(name), "wb")
  return opened ~= nil and opened:write(text) and opened:close()
end

function disk.file.CreateDir(name)
  for stop in (name .. "/"):gmatch("()/") do ffi.C.mkdir(inData(name:sub(1, stop - 1)), 511) end
end

function disk.file.Rename(from, to) return os.rename(writableInData(from), writableInData(to)) == true end
function disk.file.Delete(name) return os.remove(inData(name)) == true end

local function wordAt(bytes, offset) return ffi.cast("const uint32_t*", ffi.cast("const char*", bytes) + offset)[0] end

function disk.mount(path)
  local bytes = disk.read(path)
  if not bytes or bytes:sub(1, 5) ~= "GMAD\3" then return false end
  local at, names, sizes = 22, {}, {}
  local function text()
    local found = bytes:match("%Z*", at + 1)
    at = at + #found + 1
    return found
  end
  for _ = 1, 3 do text() end
  at = at + 8
  while wordAt(bytes, at - 4) ~= 0 do
    names[#names + 1] = text()
    sizes[#names], at = wordAt(bytes, at), at + 16
  end
  for index, name in ipairs(names) do
    disk.mounted[name], at = bytes:sub(at + 1, at + sizes[index]), at + sizes[index]
  end
  return true, names
end

function disk.modelInfo(path)
  local mdl = disk.mounted[path]
  return mdl and { ModelKeyValues = mdl:sub(wordAt(mdl, 312) + 1, wordAt(mdl, 312) + wordAt(mdl, 316)) }
end

return disk
