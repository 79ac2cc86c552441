-- Utilities > User > DigitalHeaven, in the spawn menu.
local wardrobe = DigitalHeaven.wardrobe

local stateNames = { exported = "Exported", outdated = "Outdated", notExported = "Not exported" }

---@param form ControlPanel
local function build(form)
  local avatars = vgui.Create("DListView")
  avatars:SetMultiSelect(false)
  avatars:SetTall(180)
  avatars:AddColumn("Avatar")
  avatars:AddColumn("State")
  form:AddItem(avatars)
  local wear, cancel = form:Button("Export and wear"), form:Button("Cancel", "dh_cancel")
  local status = form:Help("")
  form:Button("Refresh the list", "dh_list")
  form:Button("Take it off", "dh_remove")
  for _, setting in ipairs(wardrobe.settings) do
    local box = form:ComboBox(setting.label, setting.convar:GetName())
    for _, choice in ipairs({ "default", unpack(setting.choices) }) do box:AddChoice(choice, choice) end
  end

  local shown, chosen
  local function update()
    if shown ~= wardrobe.avatars then
      shown = wardrobe.avatars
      avatars:Clear()
      for _, avatar in ipairs(shown) do
        local line = avatars:AddLine(avatar.name, stateNames[avatar.state] or "")
        line.avatarId = avatar.id
        if avatar.id == chosen then line:SetSelected(true) end
      end
    end
    wear:SetEnabled(chosen ~= nil and wardrobe.job == nil)
    cancel:SetEnabled(wardrobe.job ~= nil)
    status:SetText(wardrobe.status)
  end
  function avatars.OnRowSelected(_, _, line)
    chosen = line.avatarId
    update()
  end
  function wear.DoClick() wardrobe.wear(chosen) end

  -- A hook that is named by a panel goes when the panel does.
  hook.Add("DigitalHeavenChanged", form, update)
  update()
  wardrobe.refresh()
end

hook.Add("PopulateToolMenu", "digitalheaven_menu", function()
  spawnmenu.AddToolMenuOption("Utilities", "User", "digitalheaven", "DigitalHeaven", "", "", build)
end)

-- The menu lists NPCs as it is built. To build it again would close it, and lose spawnlist edits that are not saved.
hook.Add("DigitalHeavenAddedNpcs", "digitalheaven_menu", function()
  hook.Add("Think", "digitalheaven_menu", function()
    local menu = IsValid(g_SpawnMenu) and g_SpawnMenu
    if menu and (menu:IsVisible() or menu.m_UnsavedModifications) then return end
    hook.Remove("Think", "digitalheaven_menu")
    if menu then RunConsoleCommand("spawnmenu_reload") end
  end)
end)
