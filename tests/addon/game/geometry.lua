local vector = {}
vector.__index = vector

local function Vector(x, y, z) return setmetatable({ x, y, z }, vector) end

function vector.__add(a, b) return Vector(a[1] + b[1], a[2] + b[2], a[3] + b[3]) end
function vector.__sub(a, b) return a + b * -1 end
function vector.__mul(a, by) return Vector(a[1] * by, a[2] * by, a[3] * by) end
function vector.Dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end
function vector.Length(a) return math.sqrt(a:Dot(a)) end
function vector.GetNormalized(a) return a * (a:Length() > 0 and 1 / a:Length() or 0) end
function vector.Cross(a, b)
  return Vector(a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1])
end

-- A matrix is its four columns. The second points left.
local matrix = {}
matrix.__index = matrix
for column, name in ipairs({ "Forward", "Right", "Up", "Translation" }) do
  local sign = name == "Right" and -1 or 1
  matrix["Get" .. name] = function(self) return self[column] * sign end
  matrix["Set" .. name] = function(self, value) self[column] = value * sign end
end

local function Matrix(columns)
  local copy = {}
  for index, column in ipairs(columns) do copy[index] = Vector(unpack(column)) end
  return setmetatable(copy, matrix)
end

return { Vector = Vector, Matrix = Matrix }
