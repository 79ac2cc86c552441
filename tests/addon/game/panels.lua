-- A control panel whose controls are found by their labels.
local panels = {}

local control = {}
control.__index = control
function control:SetEnabled(isEnabled) self.isEnabled = isEnabled end
function control:SetText(text) self.text = text end
function control:SetSelected(isSelected) self.isSelected = isSelected end
function control:SetTall(height) self.height = height end
function control:SetMultiSelect(isOn) self.multiSelect = isOn end
function control:AddColumn(title) self.columns[#self.columns + 1] = title end
function control:AddChoice(_, value) self.lines[#self.lines + 1] = value end
function control:Clear() self.lines = {} end
function control:AddLine(...)
  self.lines[#self.lines + 1] = setmetatable({ cells = { ... } }, control)
  return self.lines[#self.lines]
end

function panels.create() return setmetatable({ lines = {}, columns = {}, isEnabled = true }, control) end

function panels.form(runCommand)
  local form = {}
  local function add(label)
    form[label] = panels.create()
    return form[label]
  end
  function form.AddItem(_, item) form.list = item end
  function form.Help() return add("status") end
  function form.ComboBox(_, label) return add(label) end
  function form.Button(_, label, command)
    add(label).DoClick = function() runCommand(command) end
    return form[label]
  end
  return form
end

return panels
